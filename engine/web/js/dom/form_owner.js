'use strict';
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#reset-the-form-owner

const { innerOf } = require('./wrapper.js');

/** @type {(control: {handle: any}) => any} The form that its `form` attribute names, or else the one around it. */
function formOwnerOf({ handle }) {
  const id = core.domAttribute(handle, 'form');
  if (id === null || !core.domIsConnected(handle)) return core.domClosest(handle, 'form', true);
  const named = core.domElementById(id);
  return named && innerOf(named).name === 'form' ? named : null;
}

module.exports = { formOwnerOf };
