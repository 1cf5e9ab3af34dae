// Prints each expression with its value, or with what it throws, as every console would.
function describe(value) {
  if (value instanceof Element) return `<${value.localName}${value.id && `#${value.id}`}>`;
  if (value instanceof Node) return `${value.nodeName}(${value.nodeValue ?? ''})`;
  if (value === window) return 'window';
  if (typeof value === 'string') return JSON.stringify(value);
  if (value?.[Symbol.iterator]) return `[${Array.from(value, describe).join(', ')}]`;
  return String(value);
}

function show(...expressions) {
  for (const expression of expressions) {
    let result;
    try {
      result = describe(expression());
    } catch (error) {
      result = `throws ${error.name}`;
    }
    console.log(`${`${expression}`.slice('() => '.length).replace(/\s+/g, ' ')}: ${result}`);
  }
}
