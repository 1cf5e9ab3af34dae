// A formatter that is kept gives what a new one would, whatever was asked before.
const date = new Date(2020, 10, 23, 14, 5, 9);
for (const locale of ['en-GB', 'de', 'de', 'sv', 'en-US', 'ja']) {
  const same = ['toLocaleDateString', 'toLocaleTimeString', 'toLocaleString'].map((name) => date[name](locale) === date[name](locale, {}));
  console.log(date.toLocaleDateString(locale), date.toLocaleDateString(locale, { month: 'long' }), same.join());
  console.log((1234.5).toLocaleString(locale), (0.5).toLocaleString(locale, { style: 'percent' }), 'ä'.localeCompare('z', locale));
}
console.log(new Date(NaN).toLocaleString('de'), 'a10'.localeCompare('a9', 'de', { numeric: true }), 'a'.localeCompare(undefined, 'de'));
for (const misuse of [() => date.toLocaleDateString('no good'), () => Date.prototype.toLocaleString.call({}, 'de')]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.name);
  }
}
console.log(date.toLocaleDateString('ja'), date.toLocaleString.name, date.toLocaleString.length, ''.localeCompare.length);
