// The names that a CommonJS file exports, which an import needs before the file runs, and those that a module imports.
// Node finds them in its tokens, by this grammar: https://github.com/nodejs/cjs-module-lexer#grammar
'use strict';

const TOKEN = /(\s+|(?:\/\/|^#!).*|\/\*[^]*?\*\/)|(['"])(?:\\[^]|(?!\2)[^\\])*\2|\d[\w.]*|#?[\p{ID_Continue}$]+|\.{3}|\+\+|--|[^]/uy;
const REGEXP = /(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/\w*/y;
const TEMPLATE_PART = /(?:\\[^]|[^\\])*?(?:`|\$\{|$)/y;

/** A slash after one of these starts a regular expression, as does one after a condition or a block. */
const BEFORE_OPERAND =
  /^([-+*/%&|^!~=<>?:;,([{]|\.{3}|\$\{|await|case|delete|do|else|in|instanceof|new|return|throw|typeof|void|yield|)$/;
const BEFORE_CONDITION = /^(if|for|while)$/;
const BEFORE_BLOCK = /^([;)>]|catch|else|finally|)$/;

/**
 * The tokens, with a space on each side of each. A string is a quote and its index in `strings`.
 * @param {string} text
 */
function tokenize(text) {
  const tokens = [''];
  /** @type {string[]} */
  const strings = [];
  /** @type {string[]} for each bracket that is open, the token before it; '`' for a template's */
  const open = [];
  let at = 0;
  const read = (/** @type {RegExp} */ pattern) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    at += match?.[0].length ?? 0;
    return match ?? [''];
  };
  for (let wantsOperand = true; at < text.length;) {
    const [token, blank, quote] = read(TOKEN);
    if (blank) continue;
    const previous = tokens[tokens.length - 1];
    if (token === '(' || token === '{') open.push(previous);
    const opener = token === ')' || token === '}' ? open.pop() : undefined;
    let shown = quote ? `"${strings.push(token) - 1}` : token;
    if (token === '`' || (token === '}' && opener === '`')) shown = read(TEMPLATE_PART)[0].endsWith('{') ? '${' : '``';
    else if (token === '/' && wantsOperand && read(REGEXP)[0]) shown = '//';
    if (shown === '${') open.push('`');
    if (shown === ')' || shown === '}') wantsOperand = (shown === ')' ? BEFORE_CONDITION : BEFORE_BLOCK).test(opener ?? '');
    else wantsOperand = previous !== '.' && BEFORE_OPERAND.test(shown);
    tokens.push(shown);
  }
  return { code: `${tokens.join(' ')} `, strings };
}

/** @type {Record<string, string>} */
const ESCAPES = { 0: '\0', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\n': '' };

/** @param {string} literal */
const unquote = (literal) => literal.slice(1, -1).replace(/\\(?:x(..)|u\{(\w+)\}|u(....)|([^]))/g, (_, byte, point, unit, other) =>
  (other ? (ESCAPES[other] ?? other) : String.fromCodePoint(parseInt(byte ?? point ?? unit, 16))));

const { raw } = String;
const NAME = raw`[\p{ID_Start}$_][\p{ID_Continue}$]*`;
const STRING = raw`"\d+`;
const EXPORTS = raw`(?<!\.)(?: module \.)? exports`;
const REQUIRE = raw`require \( (${STRING}) \)`;
const GETTER = raw`get(?: : function(?: ${NAME})?)? \( \) \{ return ${NAME}(?: \. ${NAME}| \[ ${STRING} \])?(?: ;)? \}(?: ,)? \} \)`;

const pattern = (/** @type {string} */ source, flags = 'g') => new RegExp(source, `${flags}u`);
const ASSIGNED = pattern(raw`${EXPORTS} (?:\. (${NAME})|\[ (${STRING}) \]) =`);
const DEFINED = pattern(
  raw` Object \. defineProperty \(${EXPORTS} , (${STRING})( , \{(?: enumerable : true ,)? (?:value :|${GETTER}))?`);
const REPLACED = pattern(raw`(?<!\.) module \. exports =(?: ${REQUIRE}| (\{))?`);
/** One entry of an object literal. Reading stops at the first that no comma follows at once. */
const ENTRY = pattern(
  raw`(?<=[{,]) (?:\.{3} (?:${REQUIRE}|${NAME})|(${NAME}|${STRING}) : ${NAME}|(${NAME})(?= [^:])|${STRING})(?: ,)?`, 'gy');
/** What TypeScript and Babel make of `export * from`. */
const STAR = pattern(raw` __export(?:Star)? \( ${REQUIRE}`);
const COPIED = pattern(
  raw` (?:var|let|const) (${NAME}) =(?: _interopRequireWildcard \()? ${REQUIRE}(?: \))?(?: ;)? Object \. keys \( \1 \) \. forEach \( function`);

/**
 * @param {string} text of a file that compiles
 * @returns {{names: string[], reexports: string[]}} the latter are what it requires and passes on
 */
function scanExports(text) {
  const { code, strings } = tokenize(text);
  const valueOf = (/** @type {string} */ token) => (token[0] === '"' ? unquote(strings[Number(token.slice(1))]) : token);
  const names = [...code.matchAll(ASSIGNED)].map(([, name, string]) => name ?? string);
  const unsafe = new Set();
  for (const [, name, isPlain] of code.matchAll(DEFINED)) {
    if (isPlain) names.push(name);
    else unsafe.add(valueOf(name));
  }
  /** @type {string[]} */
  let reexports = [];
  let replacedAt = 0;
  for (const { 0: whole, 1: required, 2: literal, index = 0 } of code.matchAll(REPLACED)) {
    [reexports, replacedAt] = [required ? [required] : [], index];
    ENTRY.lastIndex = index + whole.length;
    for (const [, spread, key, shorthand] of literal ? code.matchAll(ENTRY) : []) {
      if (spread) reexports.push(spread);
      else if (key ?? shorthand) names.push(key ?? shorthand);
    }
  }
  for (const star of [STAR, COPIED]) {
    for (const match of code.slice(replacedAt).matchAll(star)) reexports.push(match[match.length - 1]);
  }
  return { names: names.map(valueOf).filter((name) => !unsafe.has(name)), reexports: reexports.map(valueOf) };
}

const DECLARED = pattern(raw`(?<!\.) (?:import|export)(?: ${NAME}(?: ,)?)?(?: \{([^}]*)\}|( \*)(?: as \S+)?)?(?: from)? (${STRING})`);
const CALLED = pattern(raw`(?<!\.) import \( (${STRING})`);

/**
 * @param {string} text of a module
 * @returns {Map<string, string[] | null>} the names that it imports from each specifier, or null for all
 */
function scanImports(text) {
  const { code, strings } = tokenize(text);
  const valueOf = (/** @type {string} */ token) => (token[0] === '"' ? unquote(strings[Number(token.slice(1))]) : token);
  const wanted = new Map();
  for (const [, list = '', star, specifier] of code.matchAll(DECLARED)) {
    const names = list.split(',').map((item) => item.split(' ')[1]).filter(Boolean).map(valueOf);
    const earlier = wanted.get(valueOf(specifier));
    wanted.set(valueOf(specifier), star || earlier === null ? null : names.concat(earlier ?? []));
  }
  for (const [, specifier] of code.matchAll(CALLED)) wanted.set(valueOf(specifier), null);
  return wanted;
}

const NAMESPACE = pattern(raw`(?<!\.) import(?: ${NAME} ,)? \* as (${NAME}) from (${STRING})`);

/** @type {(text: string) => Map<string, string>} The specifier behind each name that `import * as` declares. */
function scanNamespaces(text) {
  const { code, strings } = tokenize(text);
  return new Map(Array.from(code.matchAll(NAMESPACE), ([, name, specifier]) => [name, unquote(strings[Number(specifier.slice(1))])]));
}

module.exports = { scanExports, scanImports, scanNamespaces };
