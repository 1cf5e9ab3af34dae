// What has been printed so far.
'use strict';
const { say } = require('./handout.js');
const { element, fill, panel, toned } = require('./dom.js');

function consoleView() {
  const list = element('ol', { class: 'printed', tabindex: 0 });
  const card = panel('console', say('console'), list);
  /** @type {unknown[]} */
  let shown = [];

  /**
   * Lines that `before` lacks stand out.
   * @param {State} state
   * @param {State} [before]
   */
  function show(state, before = state) {
    toned(card, state.tone);
    if (shown[0] === state.console && shown[1] === before.console) return;
    shown = [state.console, before.console];
    fill(list, ...state.console.map((line) => {
      if ('remark' in line) return element('li', 'remark', line.remark);
      const sign = line.tone && (line.tone === 'bad' ? '× ' : '! ');
      return element('li', `${line.tone ?? ''} ${before.console.includes(line) ? '' : 'new'}`,
        sign, line.site && `${line.site}: `, element('samp', {}, line.text));
    }));
    list.scrollTop = list.scrollHeight;
  }

  return { element: card, show };
}

module.exports = { consoleView };
