// What differs between the versions of Node that the host follows. Other files ask by feature, and
// those that the browser shares find this as core.nodeTraits. The loop has one more: has_one_timer_pass.
'use strict';

const NODE_24 = {
  release: '24.16.0',

  // Order.
  /** Then a main module runs in a poll phase, and import() of a new file takes a turn of the loop. */
  loadsModulesOnPool: false,
  /** How many promises the loader passes the outcome of the main module through. */
  mainModuleMicrotasks: 3,
  /** What WebAssembly.instantiate gives for a compiled module. */
  instantiatesInTask: false,
  /** A signal from AbortSignal.any is aborted only after its source's listeners have run. */
  abortsDependentsLate: false,
  hasPassiveListeners: true,

  // Streams.
  defaultStreamBytes: 65536,
  /** A Readable queues its tick to read ahead even while `_read` has not answered. */
  readsAheadDuringRead: false,
  /** `pause` and `resume` do nothing to a destroyed stream, and throw for a closed readline. */
  refusesFlowAfterClose: true,
  /** What a destination's `write` throws destroys it, and is not an uncaught exception. */
  pipeCatchesThrows: true,
  /** `pipeline` refuses a closed destination, and calls back only when every stage is through. */
  hasStrictPipeline: true,
  finishedKeepsContext: true,
  /** For readline, U+2028 and U+2029 end a line too. */
  hasUnicodeLineEnds: true,

  // Warnings.
  /** About a timer's delay that is negative or NaN. */
  warnsOfOddDelays: true,
  warnsOfUrlParse: true,
  limitsAbortListeners: false,

  // Formatting.
  /** Brackets mark what is not enumerable and nothing else, and a tag that the class's name has is left out. */
  hasPlainInspect: true,
  /** A failed assert shows the shortest list of changes. */
  hasShortestDiff: true,

  // Members and checks.
  /** What an import of a CommonJS file offers beside its names and the default. */
  namesOfWholeExports: ['module.exports'],
  largestBuffer: Number.MAX_SAFE_INTEGER,
  /** Signals, clones, messages and `performance` convert and refuse arguments as the web's standards do. */
  hasWebChecks: true,
  /** The functions of node:events refuse options and emitters of the wrong type. */
  checksEventArguments: true,
  /** The exit event of a module that never settled is given 13, and not 0. */
  tellsExitOfUnsettled: true,
};

/** @type {typeof NODE_24} */
const NODE_20 = {
  release: '20.20.0',
  loadsModulesOnPool: true,
  mainModuleMicrotasks: 2,
  instantiatesInTask: true,
  abortsDependentsLate: true,
  hasPassiveListeners: false,
  defaultStreamBytes: 16384,
  readsAheadDuringRead: true,
  refusesFlowAfterClose: false,
  pipeCatchesThrows: false,
  hasStrictPipeline: false,
  finishedKeepsContext: false,
  hasUnicodeLineEnds: false,
  warnsOfOddDelays: false,
  warnsOfUrlParse: false,
  limitsAbortListeners: true,
  hasPlainInspect: false,
  hasShortestDiff: false,
  namesOfWholeExports: [],
  largestBuffer: 2 ** 32,
  hasWebChecks: false,
  checksEventArguments: false,
  tellsExitOfUnsettled: false,
};

module.exports = core.nodeVersion() === 20 ? NODE_20 : NODE_24;
