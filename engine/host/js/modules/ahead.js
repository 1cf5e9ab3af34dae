// Has a page's files translated before its clock starts, so that esbuild is never seen as the page's
// own work. It only saves waiting: a file that it misses is translated when it is read, and one that it
// takes in vain is never run. So it can afford to look for names with a pattern.
'use strict';

const NAMED = /(?:\b(?:from|import)\s*|\b(?:import|require|importScripts|Worker|URL)\s*\(\s*|\bsrc\s*=\s*)(['"`])([^'"`\n]+)\1|\bsrc=([^\s'">]+)/g;
const SCRIPT_ELEMENT = /<script\b([^>]*)>([^]*?)<\/script/gi;
const MOST_FILES = 2000;
/** Longer JavaScript is a bundle, which names no TypeScript. */
const LONGEST_TEXT = 200_000;

/** @type {(path: string, text: string) => string[]} The user's own scripts, which this one may load. */
function filesNamedIn(path, text) {
  const found = [...text.matchAll(NAMED)].flatMap(([, , quoted, name = quoted]) => {
    if (core.builtinModules?.().has(name) || /\.(css|gif|jpe?g|png|svg|webp)$/.test(name)) return [];
    const { tryToResolve } = require('./resolve.js');
    return tryToResolve(name, path, 'import') ?? tryToResolve(name, path, 'require') ?? tryToResolve(`./${name}`, path, 'import') ?? [];
  });
  return found.filter((one) => core.needsTranslation(one) || (/\.[cm]?js$/.test(one) && !one.includes('/node_modules/')));
}

/** @type {(path: string, text: string, how?: object) => string} */
const questionFor = (path, text, how) => require('./translation.js').questionFor(path, text, how);

/** @type {(path: string, text: string) => string[]} For the scripts of a page that are not modules in files. */
function questionsOfPage(path, text) {
  return [...text.matchAll(SCRIPT_ELEMENT)].flatMap(({ 1: attributes, 2: body, index = 0 }) => {
    const extension = require('./script_types.js').get(/(?<![\w-])type\s*=\s*['"]?([^\s'"]*)/i.exec(attributes)?.[1] ?? '');
    const isClassic = !/type\s*=\s*['"]?module/i.test(attributes);
    const files = filesNamedIn(path, attributes).filter((file) => extension || (isClassic && core.needsTranslation(file)));
    const how = { extension, isClassic };
    if (files.length) return questionFor(files[0], core.readText(files[0]), core.needsTranslation(files[0]) ? { isClassic } : how);
    return extension ? questionFor(path, (text.slice(0, index) + attributes).replace(/[^\n]+/g, '') + body, how) : [];
  });
}

/** @type {Hooks['translateAhead']} */
function translateAhead(mainPath, mainText) {
  const paths = new Set([mainPath]);
  const questions = [];
  for (const path of paths) {
    try {
      const isPage = /\.html?$/i.test(path);
      const text = path === mainPath ? mainText : core.readText(path);
      if (core.needsTranslation(path)) questions.push(questionFor(path, text));
      else if (!isPage && text.length > LONGEST_TEXT) continue;
      if (paths.size < MOST_FILES) for (const next of filesNamedIn(path, text)) paths.add(next);
      if (isPage) questions.push(...questionsOfPage(path, text));
    } catch {
      // If the page does read this file, it is told what is wrong.
    }
  }
  core.primeEsbuild(...questions);
}

module.exports = { translateAhead };
