// Groups, counters and tables. In Node they all go to stdout.
console.group('outer');
console.info('one\ntwo');
console.group();
console.debug({ nested: true });
console.groupEnd();
console.groupEnd();
console.count();
console.count('laps');
console.count('laps');
console.countReset('laps');
console.count('laps');
console.table([{ phase: 'poll', jobs: 2 }, { phase: 'check', note: ['a', 'b'] }]);
console.table({ ticks: 1, timers: { due: 2 } });
console.table([[1, 2], [3]]);
console.table(new Map([['key', 'value']]));
console.table(new Set(['表']));
console.table([{ a: 1, b: 2 }], ['b']);
console.table('not a table');
console.error('stderr');
console.warn('stderr');
console.assert(false, 'stderr');
console.log();

const { write } = process.stdout;
process.stdout.write = (text) => write.call(process.stdout, text.toUpperCase());
console.log('through a replaced write');
