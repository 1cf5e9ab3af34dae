// A module that cannot be linked gives a plain event, which goes no further than the Worker.
onerror = () => console.log('the window hears of it');
const source = new Blob(['import "data:text/javascript,("'], { type: 'text/javascript' });
new Worker(URL.createObjectURL(source), { type: 'module' }).onerror = (event) => console.log(`${event}`);
