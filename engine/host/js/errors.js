// https://webidl.spec.whatwg.org/#idl-DOMException
'use strict';

const { errors, isObject, defineInterfaces, defineConstants } = require('./idl.js');

/** The constant and the name of each legacy code, from 1. Three codes have lost their names. */
const CODES = `INDEX_SIZE:IndexSize DOMSTRING_SIZE HIERARCHY_REQUEST:HierarchyRequest
  WRONG_DOCUMENT:WrongDocument INVALID_CHARACTER:InvalidCharacter NO_DATA_ALLOWED
  NO_MODIFICATION_ALLOWED:NoModificationAllowed NOT_FOUND:NotFound NOT_SUPPORTED:NotSupported
  INUSE_ATTRIBUTE:InUseAttribute INVALID_STATE:InvalidState SYNTAX:Syntax
  INVALID_MODIFICATION:InvalidModification NAMESPACE:Namespace INVALID_ACCESS:InvalidAccess VALIDATION
  TYPE_MISMATCH:TypeMismatch SECURITY:Security NETWORK:Network ABORT:Abort URL_MISMATCH:URLMismatch
  QUOTA_EXCEEDED:QuotaExceeded TIMEOUT:Timeout INVALID_NODE_TYPE:InvalidNodeType DATA_CLONE:DataClone`
  .split(/\s+/).map((entry) => entry.split(':'));

/** @type {WeakMap<object, {message: string, name: string}>} */
const fields = new WeakMap();

/** @param {any} exception */
function fieldsOf(exception) {
  const found = fields.get(exception);
  if (found) return found;
  throw errors.wrongThis('DOMException', exception);
}

/** Its instances are errors of the engine, so that they have a stack, but the class does not extend Error. */
class DOMException {
  /**
   * @param {unknown} [message]
   * @param {any} [name] or, in Node, options with a name and a cause
   */
  constructor(message = '', name = 'Error') {
    const options = core.isNode && isObject(name) ? /** @type {any} */ (name) : null;
    const exception = Reflect.construct(Error, [undefined, options], new.target);
    fields.set(exception, { message: `${message}`, name: `${options ? options.name ?? 'Error' : name}` });
    return exception;
  }

  get name() { return fieldsOf(this).name; }
  get message() { return fieldsOf(this).message; }
  get code() {
    const { name } = fieldsOf(this);
    return CODES.findIndex(([, stem]) => stem && `${stem}Error` === name) + 1;
  }
}
Object.setPrototypeOf(DOMException.prototype, Error.prototype);
defineInterfaces(DOMException);
defineConstants(DOMException, CODES.map(([constant]) => `${constant}_ERR`), 1);

module.exports = { DOMException, domExceptionFields: (/** @type {object} */ value) => fields.get(value) };
