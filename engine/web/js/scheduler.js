// https://wicg.github.io/scheduling-apis/
'use strict';

const {
  errors, isObject, defineInterfaces, requireCallback, BY_HOST, requireHost, toDelay, toDictionary, toEnum, toSequence,
  domError,
} = require('../../host/js/idl.js');
const { AbortController, AbortSignal, toSignal, onAbort, follow } = require('../../host/js/abort.js');
const { eventClass } = require('../../host/js/event.js');
const { Event, defineEventHandlers, dispatchTrusted } = require('./events.js');
const { Handle } = require('./timers.js');

/** In the order of Priority in loop/policy.h. */
const PRIORITIES = ['user-blocking', 'user-visible', 'background'];
const DEFAULT = 'user-visible';

/**
 * What a task's promise jobs and microtasks inherit. Without a fixed priority it has its signal's.
 * @typedef {{signal: any, priority: string | undefined}} SchedulingState
 */

/** @param {unknown} value */
const toPriority = (value) => toEnum(value, 'priority', PRIORITIES);

const TaskPriorityChangeEvent = eventClass('TaskPriorityChangeEvent', Event, { previousPriority: [toPriority] });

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
  /** @type {TaskSignal | null} Of one that follows: the first of the chain, whose followers hear in order. */
  #leader = null;

  static {
    tasksOf = (signal) => (isObject(signal) && #tasks in signal ? signal.#tasks : undefined);
    changePriority = (signal, priority) => {
      if (signal.#isChanging) {
        throw domError('Cannot change priority during a prioritychange event.', 'NotAllowedError');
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
   * @param {unknown} [key]
   * @param {unknown} [priority]
   */
  constructor(key = undefined, priority = DEFAULT) {
    super(key);
    this.#priority = toPriority(priority);
  }

  get priority() { return this.#priority; }

  /** @type {(signals: Iterable<any>, init?: {priority?: string | TaskSignal}) => TaskSignal} */
  static any(signals, init = undefined) {
    const sources = toSequence(signals, 'signals', toSignal);
    const { priority } = toDictionary(init, 'init');
    const leader = tasksOf(priority) ? (priority.#leader ?? priority) : null;
    const signal = new TaskSignal(BY_HOST, leader ? leader.#priority : priority);
    signal.#leader = leader;
    if (leader) leader.#followers.push(signal);
    return follow(signal, sources);
  }
}
defineEventHandlers(TaskSignal.prototype, ['prioritychange']);

class TaskController extends AbortController {
  /** @param {{priority?: string}} [init] */
  constructor(init = undefined) {
    super(BY_HOST, new TaskSignal(BY_HOST, toDictionary(init, 'init').priority));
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
  if (signal.aborted) throw signal.reason;
  const tasks = priority ? undefined : tasksOf(signal);
  const leave = onAbort(signal, () => {
    core.cancel(Handle.TASK, handle);
    tasks?.delete(handle);
    reject(signal.reason);
  });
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
  const states = signalStates.get(toSignal(signal, 'signal')) ?? new Map();
  signalStates.set(signal, states);
  if (!states.has(priority)) states.set(priority, { signal, priority });
  return states.get(priority);
}

class Scheduler {
  /** @param {unknown} [key] */
  constructor(key = undefined) { requireHost(key); }

  /** @type {(callback: Function, options?: any) => Promise<unknown>} */
  postTask(callback, options = undefined) {
    return new Promise((resolve, reject) => {
      if (this !== scheduler) throw errors.wrongThis('Scheduler', this);
      requireCallback(callback, 'postTask');
      const { delay = 0, priority, signal } = toDictionary(options, 'options');
      const delayMs = toDelay(delay, 'delay');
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
      schedule(state ?? NO_STATE, job, callback, delayMs, reject);
    });
  }

  yield() {
    return new Promise((resolve, reject) => {
      if (this !== scheduler) throw errors.wrongThis('Scheduler', this);
      schedule(core.getState() ?? NO_STATE, () => resolve(undefined), null, 0, reject);
    });
  }
}

defineInterfaces(Scheduler, TaskController, TaskSignal);

const scheduler = new Scheduler(BY_HOST);

module.exports = { Scheduler, TaskController, TaskSignal, TaskPriorityChangeEvent, scheduler };
