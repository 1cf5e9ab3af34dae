// Node 24 warns once of a negative delay and once of NaN, and of each one that is too long.
process.on('warning', ({ name, message }) => console.log(name, JSON.stringify(message)));
for (const delay of [undefined, null, 0, 0.5, -1, -2, 'soon', NaN, 2 ** 31, Infinity]) setTimeout(() => {}, delay);
