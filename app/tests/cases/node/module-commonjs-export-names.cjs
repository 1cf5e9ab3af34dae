// An import finds a CommonJS file's names in its tokens, before it runs.
(async () => {
  for (const name of 'tokens literal number method passed-on cycle typescript babel'.split(' ')) {
    const namespace = await import(`./_exports/${name}.cjs`);
    const names = Object.keys(namespace).filter((key) => key !== 'default').sort();
    console.log(name, names.map((key) => `${key}: ${typeof namespace[key]}`).join(', '));
  }
})();
