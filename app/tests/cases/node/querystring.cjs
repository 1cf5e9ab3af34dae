const querystring = require('node:querystring');

for (const query of ['a=1&b=x+y&a=2&a=3', '&&=&k&k=a=b', '%E2%82%AC=%zz%41%e2', '__proto__=1&toString=2', '', 5]) {
  console.log(JSON.stringify(querystring.parse(query)));
}
console.log(querystring.parse('a:1;b:2;c:3', ';', ':', { maxKeys: 2 }));
console.log(querystring.parse('a+b=c', null, null, { decodeURIComponent: (text) => text.toUpperCase() }));
console.log(querystring.stringify({ a: [1, 'x y'], 'é&': true, none: null, empty: [], object: {}, big: 2n, nan: NaN }));
console.log(querystring.escape("a'(b)/€"), querystring.unescape('a+b%20%'));
try {
  querystring.escape('\ud800');
} catch (error) {
  console.log(error.name, error.code);
}
