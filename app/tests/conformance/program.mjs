// A generated program is a tree, so that it can be printed and shrunk.
// A body is an array of statements; a statement is { parts }, each part a string or a body.

/** Builds a statement from a template. Bodies stay bodies, and statements are spliced in. */
export function js(strings, ...values) {
  const parts = strings.flatMap((text, i) => {
    if (i === values.length) return [text];
    const value = values[i];
    return [text, ...(value.parts ?? [Array.isArray(value) ? value : String(value)])];
  });
  return { parts };
}

/** Marks a statement whose bodies would race if they stood outside it. */
export const sealed = (statement) => ({ ...statement, sealed: true });

function printStatement({ parts }, indent) {
  return parts.map((part) => {
    if (!Array.isArray(part)) return part.replaceAll('\n', `\n${indent}`);
    return `{\n${printBody(part, `${indent}  `)}${indent}}`;
  }).join('');
}

function printBody(body, indent) {
  return body.map((statement) => `${indent}${printStatement(statement, indent)}\n`).join('');
}

/** The program's text, led by those of `helpers` (a name for each definition) that it uses. */
export function print({ body, helpers }) {
  let text = printBody(body, '');
  for (const [name, definition] of Object.entries(helpers).reverse()) {
    if (new RegExp(`(?<![.\\w'])${name}\\b`).test(text)) text = `${definition}\n${text}`;
  }
  return text;
}

/** The options that give a program its real clicks. */
export const clickOptions = ({ clicks = [] }) => clicks.flatMap((click) => ['--click', click]);

/** Every body that is one step smaller: a statement is dropped, or gives way to one of its bodies. */
function* smallerBodies(body) {
  const replace = (i, statements) => [...body.slice(0, i), ...statements, ...body.slice(i + 1)];
  for (const i of body.keys()) yield replace(i, []);
  for (const [i, statement] of body.entries()) {
    for (const [j, part] of statement.parts.entries()) {
      if (!Array.isArray(part)) continue;
      if (!statement.sealed) yield replace(i, part);
      for (const smaller of smallerBodies(part)) {
        const parts = statement.parts.map((other, k) => (k === j ? smaller : other));
        yield replace(i, [{ ...statement, parts }]);
      }
    }
  }
}

/** Makes a program smaller for as long as `stillFails` holds. No single step shrinks the result. */
export async function shrink(program, stillFails) {
  let candidates = [...smallerBodies(program.body)];
  for (let i = 0, refused = 0; refused < candidates.length;) {
    const smaller = { ...program, body: candidates[i % candidates.length] };
    if (await stillFails(smaller)) {
      program = smaller;
      candidates = [...smallerBodies(program.body)];
      refused = 0;
    } else {
      i++;
      refused++;
    }
  }
  return program;
}
