export let;
