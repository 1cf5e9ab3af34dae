// The one Debugger, and the page's values as it sees them.
'use strict';
/* global Debugger */

const tracer = new Debugger();
const page = tracer.makeGlobalObjectReference(core.tracedGlobal);

/** @type {(value: unknown) => value is DebuggerObject} */
const isObject = (value) => value instanceof Debugger.Object;

/**
 * For a value that a native has handed over.
 * @type {(value: unknown) => any}
 */
const reflect = (value) => page.makeDebuggeeValue(value);

/** The highest ids that the page had given out before it was reloaded. */
const earlier = { id: 0, promise: 0 };

module.exports = { earlier, tracer, page, isObject, reflect };
