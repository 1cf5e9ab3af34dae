// location.reload(), as far as the page that it ends can tell. web/window.c then starts a new one.
// https://html.spec.whatwg.org/multipage/document-lifecycle.html#unloading-documents
'use strict';

const { Event, dispatchTrusted, dispatchForDocument } = require('./events.js');
const { PageTransitionEvent } = require('./dom/loading.js');
const { page } = require('./dom/wrapper.js');
const { scope } = require('./scope.js');

let isLeaving = false;

/** @param {() => void} changeAddress */
function unload(changeAddress) {
  const { document } = page;
  dispatchForDocument(new PageTransitionEvent('pagehide', { bubbles: true, cancelable: true }), document);
  Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: 'hidden' } });
  dispatchTrusted(document, new Event('visibilitychange', { bubbles: true }));
  dispatchForDocument(new Event('unload'), document);
  changeAddress();
  core.reload(JSON.stringify({ storage: require('./storage.js').save(), session: require('./session.js').session }));
}

/** The page lives on until its file has been read again. DEVIATION: `beforeunload` cannot keep it. */
function reload(changeAddress = () => {}) {
  if (isLeaving) return;
  isLeaving = true;
  dispatchForDocument(new Event('beforeunload', { cancelable: true }), page.document);
  const site = core.messageSite();
  core.fetchFile(scope.path, () => core.queueTask('reload', () => unload(changeAddress), 'reload', 0, site), 'reload');
}

module.exports = { reload };
