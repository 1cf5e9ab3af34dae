'use strict';
// https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface

const { errors, defineInterfaces, BY_HOST, requireHost, toText } = require('../../../host/js/idl.js');
const { eventClass } = require('../../../host/js/event.js');
const { Event, EventTarget, LISTENER_ADDED, defineEventHandlers, dispatchTrusted } = require('../events.js');
const { watchRenderSteps } = require('../render_parts.js');

const MediaQueryListEvent = eventClass('MediaQueryListEvent', Event, { media: [toText, ''], matches: [Boolean, false] });

/** @typedef {{number: number, query: string, media: string, matches: boolean}} Reported */

/** @type {Map<MediaQueryList, Reported>} Only those that have had a listener, so that the others can be freed. */
const watched = new Map();
let listCount = 0;

const changed = () => [...watched].filter(([, { query, matches }]) => core.domMediaMatches(query) !== matches);

/** https://drafts.csswg.org/cssom-view/#evaluate-media-queries-and-report-changes */
function reportChanges() {
  for (const [list, reported] of changed().sort(([, a], [, b]) => a.number - b.number)) {
    reported.matches = !reported.matches;
    dispatchTrusted(list, new MediaQueryListEvent('change', { media: reported.media, matches: reported.matches }));
  }
}

class MediaQueryList extends EventTarget {
  #query;
  #number = ++listCount;

  /** @param {unknown} [key] */
  constructor(key = undefined, query = '') {
    super();
    requireHost(key);
    this.#query = query;
  }

  get media() { return core.domMediaText(this.#query); }
  get matches() { return core.domMediaMatches(this.#query); }

  addListener(callback) { this.addEventListener('change', callback); }
  removeListener(callback) { this.removeEventListener('change', callback); }

  [LISTENER_ADDED]() {
    if (watched.has(this)) return;
    watched.set(this, { number: this.#number, query: this.#query, media: this.media, matches: this.matches });
    watchRenderSteps('media-queries', () => changed().length > 0, reportChanges);
  }
}
defineEventHandlers(MediaQueryList.prototype, ['change']);
defineInterfaces(MediaQueryList);

function matchMedia(query) {
  if (arguments.length === 0) throw errors.missing('matchMedia', 'query');
  return new MediaQueryList(BY_HOST, `${query}`);
}

module.exports = { matchMedia, MediaQueryList, MediaQueryListEvent };
