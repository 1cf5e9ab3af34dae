// https://w3c.github.io/hr-time/#sec-time-origin: a worker's clock starts when the worker does, and a
// page's starts again when it is reloaded.
'use strict';

const origin = core.timeOrigin?.() ?? core.now();

/** @param {number} time on the page's clock */
const sinceOrigin = (time) => time - origin;

module.exports = { timeOrigin: Date.now(), now: () => core.now() - origin, sinceOrigin };
