// data: and blob: URLs serve as modules, responses and workers.
console.log((await import('data:text/javascript,export default 7')).default);
const blob = new Blob(['export default 8'], { type: 'text/javascript' });
console.log((await import(URL.createObjectURL(blob))).default);
console.log((await (await fetch('data:application/json;base64,eyJhIjoxfQ==')).json()).a);
new Worker('data:text/javascript,postMessage(5)').onmessage = (event) => console.log(event.data);
