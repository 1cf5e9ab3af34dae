// With no "type", a .js file is a module if only a module can have its syntax. CommonJS has a default export.
(async () => {
  for (const name of 'await-operand await-string own-require await-name broken broken-module missing-import imports-await'.split(' ')) {
    console.log(name, await import(`./_untyped/${name}.js`).then(Object.keys, (error) => error.code ?? error.name));
  }
})();
