// A module that fails takes its importers and its cycle with it, and nothing else.
const names = 'sibling-throws sibling-throws slow ring-a ring-b knot-a knot-b unlinked-a unlinked-b unlinked-a';
for (const name of names.split(' ')) {
  const outcome = await import(`./_graphs/${name}.mjs`).then(
    () => 'loaded',
    (error) => (error instanceof SyntaxError ? error.name : error.message),
  );
  await new Promise((resolve) => setTimeout(resolve));
  console.log(name, outcome);
}
