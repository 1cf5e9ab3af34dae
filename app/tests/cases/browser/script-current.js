// A script knows its own element while it runs, and no longer.
console.log(document.currentScript.tagName, document.currentScript.src.endsWith("script-current.js"));
queueMicrotask(() => console.log("microtask", document.currentScript !== null));
setTimeout(() => console.log("timer", document.currentScript));
