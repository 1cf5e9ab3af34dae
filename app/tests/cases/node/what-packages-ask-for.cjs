process.noDeprecation = true;
const url = require('node:url');
for (const text of ['/a/b?x=1&x=2#top', '/', '*', '', '//a/b', '/a b\\c?d"\\', 'HTTP://Me:p%40ss@Example.COM:8080', 'http://[::1]:80/a?', 'https://a?b',
  'mailto:me@example.com', 'file:///a/b', ' http://a/#b#c ', 'localhost:3000/a', 'a/b']) {
  console.log(JSON.stringify(url.parse(text)));
}
console.log(url.parse('/a?x=1&x=2&y=a+b', true), url.parse('//a/b', true, true).host);
console.log(url.format({ protocol: 'https', hostname: '::1', port: 1, pathname: 'a?b', query: { c: [1, 2] }, hash: 'd' }));
console.log(url.resolve('/a/b', 'c'), url.resolve('a/b', '../c?d'), url.resolve('http://a/b/c', '/d'), require('node:tty').isatty(99));

function caller() {
  const holder = {};
  Error.prepareStackTrace = (error, sites) => sites;
  Error.captureStackTrace(holder, caller);
  const [site] = holder.stack;
  Error.prepareStackTrace = undefined;
  return site;
}
(function outer() {
  const site = caller();
  console.log(site.getFunctionName(), site.getFileName().endsWith('ask-for.cjs'), site.getLineNumber(), site.isEval());
})();

const channels = require('node:diagnostics_channel');
channels.subscribe('news', function reader(message, name) {
  console.log(name, message, channels.unsubscribe(name, reader), channels.hasSubscribers(name));
});
for (const message of ['heard', 'unheard']) channels.channel('news').publish(message);
