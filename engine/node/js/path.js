// node:path, for POSIX.
'use strict';

const { checkType } = require('./errors.js');

/**
 * The steps of a path, without empty ones and with "." and ".." worked out.
 * @param {string} path
 */
function steps(path) {
  const kept = [];
  for (const step of path.split('/')) {
    if (step === '' || step === '.') continue;
    if (step !== '..') kept.push(step);
    else if (kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (!path.startsWith('/')) kept.push(step);
  }
  return kept;
}

/** @param {string} path */
function isAbsolute(path) {
  checkType(path, 'string', 'path');
  return path.startsWith('/');
}

/** @param {string} path */
function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const whole = root + steps(path).join('/') || '.';
  return path.endsWith('/') && whole !== '/' ? `${whole}/` : whole;
}

/** @param {string[]} paths */
function join(...paths) {
  for (const path of paths) checkType(path, 'string', 'path');
  return normalize(paths.filter(Boolean).join('/'));
}

/** @param {string[]} paths */
function resolve(...paths) {
  let whole = core.nodeFolder();
  paths.forEach((path, i) => {
    checkType(path, 'string', `paths[${i}]`);
    whole = path.startsWith('/') ? path : `${whole}/${path}`;
  });
  return `/${steps(whole).join('/')}`;
}

/**
 * @param {string} from
 * @param {string} to
 */
function relative(from, to) {
  checkType(from, 'string', 'from');
  checkType(to, 'string', 'to');
  const [up, down] = [steps(resolve(from)), steps(resolve(to))];
  let shared = 0;
  while (shared < up.length && up[shared] === down[shared]) shared++;
  return [...up.slice(shared).fill('..'), ...down.slice(shared)].join('/');
}

/** @param {string} path */
function parse(path) {
  const root = isAbsolute(path) ? '/' : '';
  const trimmed = path.replace(/(?<!\/)\/+$/, '');
  const slash = trimmed.lastIndexOf('/');
  const base = trimmed.slice(slash + 1);
  const dot = base === '..' ? -1 : base.lastIndexOf('.');
  const name = dot > 0 ? base.slice(0, dot) : base;
  const dir = slash > 0 ? trimmed.slice(0, slash) : root;
  return { root, dir, base, ext: base.slice(name.length), name };
}

/** @param {Record<string, string | undefined>} parts */
function format(parts) {
  checkType(parts, 'object', 'pathObject');
  const { root, dir, base, name = '', ext = '' } = parts;
  const file = base || name + (ext && !ext.startsWith('.') ? `.${ext}` : ext);
  return dir && dir !== root ? `${dir}/${file}` : (root ?? '') + file;
}

/**
 * @param {string} path
 * @param {string} [suffix]
 */
function basename(path, suffix = '') {
  checkType(suffix, 'string', 'suffix');
  const { base } = parse(path);
  if (suffix === path) return '';
  return suffix && suffix !== base && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

module.exports = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  dirname: (/** @type {string} */ path) => parse(path).dir || '.',
  basename,
  extname: (/** @type {string} */ path) => parse(path).ext,
  format,
  parse,
  sep: '/',
  delimiter: ':',
};
module.exports.posix = module.exports;
