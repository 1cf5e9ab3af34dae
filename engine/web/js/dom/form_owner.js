'use strict';
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#reset-the-form-owner

const { innerOf, matchingIn } = require('./wrapper.js');
const { staticNodeList } = require('./collections.js');

/** @type {(control: {handle: any}) => any} The form that its `form` attribute names, or else the one around it. */
function formOwnerOf({ handle }) {
  const id = core.domAttribute(handle, 'form');
  if (id === null || !core.domIsConnected(handle)) return core.domClosest(handle, 'form', true);
  const named = core.domElementById(id);
  return named && innerOf(named).name === 'form' ? named : null;
}

/** What buttons, inputs, text areas and selects share. */
const FormControl = {
  get form() { return formOwnerOf(innerOf(this)); },
  get labels() {
    const labels = matchingIn(innerOf(this).root(), 'label').map(({ node }) => node);
    return staticNodeList(labels.filter((label) => label.control === this));
  },
};

module.exports = { formOwnerOf, FormControl };
