// Prints each expression with its value, or with what it throws. An error with a code has Node's words.
const { inspect } = require('util');

const failure = (error) => `throws ${error.name}${error.code ? ` ${error.code}: ${error.message}` : ''}`;
const print = (expression, result) => console.log(`${`${expression}`.replace(/^(async )?\(\) => /, '').replace(/\s+/g, ' ')}: ${result}`);

/** A promise is waited for before the next expression. */
module.exports = async function show(...expressions) {
  for (const expression of expressions) {
    try {
      print(expression, inspect(await expression(), { breakLength: Infinity, compact: true }));
    } catch (error) {
      print(expression, failure(error));
    }
  }
};
