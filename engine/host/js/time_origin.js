// https://w3c.github.io/hr-time/#sec-time-origin: a worker's clock starts when the worker does.
'use strict';

const origin = core.now();

module.exports = { timeOrigin: Date.now(), now: () => core.now() - origin };
