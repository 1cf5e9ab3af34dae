// URLSearchParams: its three sources, its encoding and its methods.
const params = new URLSearchParams('?b=2&a=1+1&b=%E2%82%AC&flag&bad=%zz&=x');
console.log(params, params.size, params.getAll('b'), params.get('missing'), params.has('b', '2'));
params.sort();
console.log(`${params}`);
params.set('b', "~!*'() ");
params.delete('bad');
params.delete('a', 'other');
params.forEach((value, name) => console.log([name, value]));
console.log(`${params}`, [...params.keys()], Object.fromEntries(params));
console.log(`${new URLSearchParams({ list: [1, 2], none: null })}`, `${new URLSearchParams(new Map([['k', 'v']]))}`);
console.log(new URLSearchParams(), `${new URLSearchParams(params)}` === `${params}`);
