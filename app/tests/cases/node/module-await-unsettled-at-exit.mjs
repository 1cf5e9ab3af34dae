// What the exit event sees of a module that never settled.
process.on('exit', (code) => console.log(code, process.exitCode));
await new Promise(() => {});
