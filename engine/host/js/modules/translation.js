// Has the app turn TypeScript and JSX into JavaScript.
'use strict';

const { declaredFormat } = require('./manifests.js');
const { configFor } = require('./tsconfig.js');

/** @typedef {{code?: string, mistake?: string, line: number}} Answer */

/** @param {string} path */
const extensionOf = (path) => path.slice(path.lastIndexOf('.')).toLowerCase();

/**
 * A project that leaves JSX to its bundler gets React's own runtime if that is installed. A classic
 * script can import nothing, so it calls React.createElement.
 * @type {(options: Record<string, any>, path: string, isClassic: boolean) => string}
 */
function jsxMode({ jsx, jsxFactory, jsxImportSource }, path, isClassic) {
  if (isClassic) return 'react';
  if (/^react(-jsx(dev)?)?$/.test(jsx)) return jsx;
  if (jsxFactory) return 'react';
  return jsxImportSource || require('./resolve.js').tryToResolve('react/jsx-runtime', path, 'import') ? 'react-jsx' : 'react';
}

/** @param {string} path */
function isCommonJs(path) {
  try {
    return declaredFormat(path) === 'commonjs';
  } catch {
    return false; // Running the file will say what is wrong with its package.json.
  }
}

/** @type {(path: string, text: string, how?: {extension?: string, isClassic?: boolean}) => string} */
function questionFor(path, text, { extension = extensionOf(path), isClassic = false } = {}) {
  const options = configFor(path)?.options ?? {};
  const compilerOptions = {
    // Versions of esbuild differ in their default. This one is TypeScript's, and with no target Node's.
    useDefineForClassFields: !/^es(\d|201\d|202[01])$/i.test(options.target),
    ...options,
    jsx: extension.endsWith('x') ? jsxMode(options, path, isClassic) : undefined,
  };
  return JSON.stringify({ extension, text, toCommonJs: isCommonJs(path), compilerOptions });
}

/** @type {(question: string) => Answer} Line 0 means that esbuild could not be run. */
function ask(question) {
  try {
    return JSON.parse(core.askEsbuild(question));
  } catch (error) {
    return { mistake: error.message, line: 0 };
  }
}

/** @type {(path: string, text: string, how?: Parameters<typeof questionFor>[2]) => void} */
function translate(path, text, how) {
  const { code, mistake, line } = core.uncharged(() => ask(questionFor(path, text, how)));
  if (code === undefined) core.refuseSource(path, `${mistake}`, line);
  else core.addTranslation(path, text, code);
  const problem = configFor(path)?.problem;
  if (problem) core.warn(problem);
}

/**
 * Text that is no script takes the first extension under which it parses. If there is none, it
 * takes that under which it parses furthest, so that its real mistake is the one reported.
 * @type {Hooks['nameUnsavedText']}
 */
function nameUnsavedText(path, text) {
  if (core.parsesAsModule(text)) return;
  const stem = path.slice(0, path.lastIndexOf('.'));
  const paths = [path, ...['.jsx', ...(path.endsWith('.cjs') ? ['.cts'] : []), '.ts', '.tsx'].map((extension) => stem + extension)];
  const questions = paths.map((one) => questionFor(one, text));
  core.primeEsbuild(...questions);
  const reach = questions.map(ask).map(({ code, line }) => (code === undefined ? line : Infinity));
  core.renameMain(paths[reach.indexOf(Math.max(...reach))]);
}

module.exports = { nameUnsavedText, questionFor, translate };
