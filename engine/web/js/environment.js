// What a page can ask about where it runs.
'use strict';

/** @param {string} path */
const fileUrl = (path) => `file://${path.split('/').map(encodeURIComponent).join('/')}`;

const navigator = {
  userAgent: 'loopscope', appVersion: 'loopscope', platform: 'Linux', vendor: '',
  language: 'en', onLine: true, hardwareConcurrency: core.processorCount(),
  ...(core.isWindow && { scheduling: { isInputPending: () => core.isInputPending?.() } }),
};

const crypto = {
  /** @param {ArrayBufferView} view */
  getRandomValues(view) {
    new Uint8Array(view.buffer, view.byteOffset, view.byteLength).set(new Uint8Array(core.randomBytes(view.byteLength)));
    return view;
  },
  randomUUID() {
    const bytes = new Uint8Array(core.randomBytes(16));
    bytes[6] = (bytes[6] & 0x0f) | 0x40;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
    return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  },
};

module.exports = { fileUrl, origin: 'file://', navigator, crypto };
