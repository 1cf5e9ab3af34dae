// A due list is drained before the next, so C goes before B although B fell due first.
function block(ms) {
  for (const end = Date.now() + ms; Date.now() < end; );
}
setTimeout(() => console.log('A'), 10);
setTimeout(() => console.log('B'), 15);
block(30);
setTimeout(() => console.log('C'), 10);
block(30);
