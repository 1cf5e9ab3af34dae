// https://wicg.github.io/scheduling-apis/
'use strict';

const { tagClasses, requireCallback, BY_HOST, requireHost } = require('../../host/js/globals.js');
const { Event, defineEventHandlers, dispatchTrusted } = require('../../host/js/events.js');
const { AbortController, AbortSignal, onAbort, follow } = require('../../host/js/abort.js');
const { DOMException } = require('../../host/js/errors.js');
const { Handle } = require('./timers.js');

/** In the order of Priority in loop/policy.h. */
const PRIORITIES = ['user-blocking', 'user-visible', 'background'];
const DEFAULT = 'user-visible';

/**
 * What a task's promise jobs and microtasks inherit. Without a fixed priority it has its signal's.
 * @typedef {{signal: any, priority: string | undefined}} SchedulingState
 */

/** @param {unknown} value */
function toPriority(value) {
  if (PRIORITIES.includes(`${value}`)) return `${value}`;
  throw new TypeError(`'${value}' is not a valid TaskPriority: use ${PRIORITIES.join(', ')}.`);
}

class TaskPriorityChangeEvent extends Event {
  #previous;

  /**
   * @param {string} type
   * @param {any} init
   */
  constructor(type, init) {
    super(type, init);
    this.#previous = toPriority(init?.previousPriority);
  }

  get previousPriority() { return this.#previous; }
}

/** @type {(signal: TaskSignal, priority: string) => void} */
let changePriority;
/** @type {(signal: unknown) => Map<number, boolean> | undefined} */
let tasksOf;

class TaskSignal extends AbortSignal {
  #priority;
  #isChanging = false;
  /** @type {Map<number, boolean>} Those that follow its priority, and whether each is a continuation. */
  #tasks = new Map();
  /** @type {TaskSignal[]} */
  #followers = [];

  static {
    tasksOf = (signal) => (signal instanceof TaskSignal ? signal.#tasks : undefined);
    changePriority = (signal, priority) => {
      if (signal.#isChanging) {
        throw new DOMException('Cannot change priority during a prioritychange event.', 'NotAllowedError');
      }
      const previousPriority = signal.#priority;
      if (priority === previousPriority) return;
      signal.#isChanging = true;
      signal.#priority = priority;
      for (const [task, continues] of signal.#tasks) core.setPriority(task, PRIORITIES.indexOf(priority), continues);
      dispatchTrusted(signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
      for (const follower of signal.#followers) changePriority(follower, priority);
      signal.#isChanging = false;
    };
  }

  /**
   * @param {unknown} key
   * @param {unknown} priority
   */
  constructor(key, priority) {
    super(key);
    this.#priority = toPriority(priority);
  }

  get priority() { return this.#priority; }

  /** @type {(signals: Iterable<AbortSignal>, init?: {priority?: string | TaskSignal}) => TaskSignal} */
  static any(signals, { priority = DEFAULT } = {}) {
    const leader = priority instanceof TaskSignal ? priority : null;
    const signal = new TaskSignal(BY_HOST, leader?.priority ?? priority);
    if (leader) leader.#followers.push(signal);
    return follow(signal, signals);
  }
}
defineEventHandlers(TaskSignal.prototype, ['prioritychange']);

class TaskController extends AbortController {
  /** @param {{priority?: string}} init */
  constructor({ priority = DEFAULT } = {}) {
    super(BY_HOST, new TaskSignal(BY_HOST, priority));
  }

  /** @param {string} priority */
  setPriority(priority) { changePriority(/** @type {TaskSignal} */ (this.signal), toPriority(priority)); }
}

/**
 * @param {SchedulingState} state
 * @param {() => void} job
 * @param {Function | null} callback null for a continuation
 * @param {number} delay
 * @param {(reason: unknown) => void} reject
 */
function schedule({ signal, priority }, job, callback, delay, reject) {
  const shown = callback ?? 'scheduler.yield';
  if (!signal) {
    core.postTask(job, shown, PRIORITIES.indexOf(priority ?? DEFAULT), !callback, delay);
    return;
  }
  const tasks = priority ? undefined : tasksOf(signal);
  const leave = onAbort(signal, () => {
    core.cancel(Handle.TASK, handle);
    tasks?.delete(handle);
    reject(signal.reason);
  });
  if (signal.aborted) throw signal.reason;
  const handle = core.postTask(() => {
    tasks?.delete(handle);
    job();
    leave();
  }, shown, PRIORITIES.indexOf(tasks ? signal.priority : (priority ?? DEFAULT)), !callback, delay);
  tasks?.set(handle, !callback);
}

/** Shared, since the VM keeps a token for each state that it meets. */
const PLAIN_STATES = new Map(PRIORITIES.map((priority) => [priority, { signal: undefined, priority }]));
const NO_STATE = { signal: undefined, priority: undefined };
/** @type {WeakMap<object, Map<string | undefined, SchedulingState>>} */
const signalStates = new WeakMap();

/** @type {(signal: any, priority: string | undefined) => SchedulingState | undefined} */
function stateFor(signal, priority) {
  if (signal === undefined) return priority && priority !== DEFAULT ? PLAIN_STATES.get(priority) : undefined;
  if (!(signal instanceof AbortSignal)) throw new TypeError("The signal is not of type 'AbortSignal'.");
  const states = signalStates.get(signal) ?? new Map();
  signalStates.set(signal, states);
  if (!states.has(priority)) states.set(priority, { signal, priority });
  return states.get(priority);
}

class Scheduler {
  /** @param {unknown} key */
  constructor(key) { requireHost(key); }

  /** @type {(callback: Function, options?: any) => Promise<unknown>} */
  postTask(callback, options = undefined) {
    return new Promise((resolve, reject) => {
      requireCallback(callback, 'postTask');
      const { signal, priority, delay = 0 } = options ?? NO_STATE;
      if (!(delay > -1 && delay < Infinity)) throw new TypeError('The delay of postTask must be 0 or more.');
      const state = stateFor(signal, priority === undefined ? undefined : toPriority(priority));
      let settle = resolve;
      const run = () => {
        core.setState(state);
        try {
          return callback();
        } catch (error) {
          settle = reject;
          return error;
        } finally {
          core.setState(undefined);
        }
      };
      // As in Chromium, the callback's microtasks run before its promise settles.
      const job = () => {
        const outcome = core.asScript(run);
        settle(outcome);
      };
      schedule(state ?? NO_STATE, job, callback, Math.trunc(delay), reject);
    });
  }

  yield() {
    return new Promise((resolve, reject) => {
      schedule(core.getState() ?? NO_STATE, () => resolve(undefined), null, 0, reject);
    });
  }
}

const classes = { Scheduler, TaskController, TaskSignal, TaskPriorityChangeEvent };
tagClasses(...Object.values(classes));

module.exports = { ...classes, scheduler: new Scheduler(BY_HOST) };
