import './unlinked-a.mjs';
export function hoisted() {}
