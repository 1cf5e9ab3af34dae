// Paths as file: URLs, and back.
'use strict';

const { coded } = require('./errors.js');

/** @param {string} path */
function pathToFileURL(path) {
  const { URL } = require('../../host/js/url.js');
  const whole = require('./path.js').resolve(path) + (/[^/]\/+$/.test(path) ? '/' : '');
  return new URL(`file://${encodeURI(whole).replace(/[?#]/g, encodeURIComponent)}`);
}

/** @param {unknown} url */
function fileURLToPath(url) {
  const { URL } = require('../../host/js/url.js');
  const { protocol, pathname } = new URL(url);
  if (protocol === 'file:') return decodeURIComponent(pathname);
  throw coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
}

module.exports = { fileURLToPath, pathToFileURL };
