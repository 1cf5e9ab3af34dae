// What each kind of node means for a Syntax.
'use strict';

const { namesIn } = require('./bindings.js');

/** @typedef {(syntax: import('./syntax.js').Syntax, node: SyntaxNode) => void} Visitor */

/** @param {SyntaxNode} expression */
function roleOfExpression({ type }) {
  return type === 'AssignmentExpression' || type === 'UpdateExpression' ? 'assign' : 'evaluate';
}

/** @type {Visitor} */
function visitFunction(syntax, node) {
  // The parameters of the function that wraps a module are the host's.
  const isWrapper = syntax.isWrapped && syntax.routine === syntax.top;
  syntax.inRoutine(node, () => {
    if (node.type !== 'ArrowFunctionExpression') syntax.declare({ type: 'Identifier', name: 'this' }, 'var');
    for (const pattern of isWrapper ? [] : [...node.params, node.rest]) syntax.declare(pattern, 'var');
    syntax.visit([node.params, node.rest]);
    for (const value of node.defaults) syntax.addExpression('evaluate', value);
    if (node.expression) syntax.addExpression('return', node.body);
    else syntax.visit(node.body.body);
  });
}

/** @type {Visitor} */
function visitClass(syntax, node) {
  if (node.type === 'ClassStatement') syntax.declare(node.id, 'class', true);
  syntax.visit([node.id, node.superClass, node.body]);
}

/** @type {Visitor} */
function visitMember(syntax, node) {
  const key = node.key ?? node.name;
  if (key.type !== 'Identifier') syntax.visit(key);
  if (node.type !== 'ClassField') syntax.visit(node.value ?? node.body);
  else syntax.inRoutine(node, () => syntax.inStatement('assign', node, { quoted: key }, () => syntax.visit(node.init)));
}

/** @type {Visitor} */
function visitCall(syntax, node) {
  const { source } = syntax;
  const callee = node.callee ?? node.ident;
  const call = syntax.code('call', node);
  const method = callee.property && !callee.computed ? callee.property.name : '';
  let anchor = callee.type === 'Identifier' || node.type === 'NewExpression' ? call.start : source.endOf(callee.object ?? callee);
  if (method && node.type !== 'NewExpression') {
    anchor = source.endOf(callee) - method.length;
    // A link of a chain stands for itself alone.
    if (callee.object.arguments || callee.object.loc.end.line < callee.loc.end.line) call.start = anchor - 1;
  }
  const first = node.arguments.find((/** @type {SyntaxNode} */ argument) => argument.type !== 'CallSiteObject');
  const anchorEnd = first?.loc ? source.startOf(first) : call.end;
  // A translator calls an import as `(0, module.name)`.
  const imported = syntax.isMapped && callee.type === 'SequenceExpression' && callee.expressions.at(-1).property?.name;
  syntax.routine.calls.push(Object.assign(call, { method, anchor, anchorEnd, quoted: imported ? { name: imported } : callee }));
  syntax.visit([callee, node.arguments]);
}

/** @type {Visitor} */
function visitPause(syntax, node) {
  const name = node.type === 'YieldExpression' ? 'yield' : node.operator;
  if (name === 'yield' || name === 'await') syntax.statement?.pauses.push({ ...syntax.code('pause', node), quoted: { name } });
  syntax.visit(node.argument);
}

/** @type {Visitor} */
function visitLoop(syntax, node) {
  syntax.inScope(() => {
    if (node.init?.type === 'VariableDeclaration') syntax.visit(node.init);
    else syntax.addExpression('assign', node.init);
    syntax.addExpression('while', node.test, { branch: node.body });
    syntax.addExpression(node.update && roleOfExpression(node.update), node.update);
    syntax.visit(node.body);
  });
}

/** @type {Visitor} */
function visitLoopOverItems(syntax, node) {
  syntax.inScope(() => {
    const end = syntax.source.startOf(node.body);
    const start = syntax.source.startOf(node);
    const head = { end: start + syntax.source.text.slice(start, end).lastIndexOf(')') + 1, branch: node.body, quoted: node.right };
    syntax.inStatement('next-item', node, head, () => {
      const pattern = node.left.declarations?.[0].id;
      syntax.declare(pattern, node.left.kind);
      syntax.visit([pattern ?? node.left, node.right]);
    });
    syntax.visit(node.body);
  });
}

/** @type {Visitor} */
function visitAssignment(syntax, node) {
  syntax.noteAssignment(node.left);
  if (node.left.type === 'Identifier') syntax.mention(node.left, node.left.name, true);
  else syntax.visit(node.left);
  syntax.visit(node.right);
}

/** @type {(role: string) => Visitor} */
const simpleStatement = (role) => (syntax, node) =>
  syntax.inStatement(role, node, {}, () => syntax.visit(node.argument));

/** @type {Visitor} */
const visitProperty = (syntax, node) => syntax.visit([node.object, node.computed && node.property]);

/** @type {Record<string, Visitor>} by the parser's names; any other node is only looked through */
const VISITORS = {
  Identifier: (syntax, node) => syntax.mention(node),
  ThisExpression: (syntax, node) => syntax.mention(node, 'this'),
  Literal() {},
  MetaProperty() {},
  MemberExpression: visitProperty,
  OptionalMemberExpression: visitProperty,
  Property: visitMember,
  ClassMethod: visitMember,
  ClassField: visitMember,
  StaticClassBlock: (syntax, node) => syntax.inRoutine(node, () => syntax.visit(node.body)),
  ClassStatement: visitClass,
  ClassExpression: visitClass,
  ArrowFunctionExpression: visitFunction,
  FunctionExpression: visitFunction,
  FunctionDeclaration(syntax, node) {
    syntax.declare(node.id, syntax.scope === syntax.scope.varScope ? 'var' : 'let');
    visitFunction(syntax, node);
  },
  CallExpression: visitCall,
  NewExpression: visitCall,
  TaggedTemplate: visitCall,
  CallImport: visitCall,
  UnaryExpression: visitPause,
  YieldExpression: visitPause,
  AssignmentExpression: visitAssignment,
  UpdateExpression(syntax, node) {
    syntax.noteAssignment(node.argument);
    syntax.visit(node.argument);
  },
  BlockStatement: (syntax, node) => syntax.inScope(() => syntax.visit(node.body)),
  ExpressionStatement(syntax, { expression }) {
    // A minifier joins statements with commas.
    for (const part of syntax.isMapped && expression.type === 'SequenceExpression' ? expression.expressions : [expression]) {
      syntax.addExpression(roleOfExpression(part), part);
    }
  },
  VariableDeclaration(syntax, node) {
    for (const one of node.declarations) {
      syntax.declare(one.id, node.kind, !one.init);
      syntax.inStatement('assign', node.declarations.length > 1 ? one : node, { quoted: one.id, assigns: namesIn(one.id) }, () => syntax.visitParts(one));
    }
  },
  ImportDeclaration(syntax, node) {
    for (const { name } of node.specifiers) syntax.declare(name, 'import');
  },
  ExportDeclaration(syntax, { declaration }) {
    if (declaration?.type.endsWith('Expression')) syntax.addExpression('evaluate', declaration);
    else syntax.visit(declaration);
  },
  ReturnStatement: simpleStatement('return'),
  ThrowStatement: simpleStatement('throw'),
  BreakStatement: simpleStatement('break'),
  ContinueStatement: simpleStatement('continue'),
  IfStatement(syntax, node) {
    syntax.addExpression('if', node.test, { branch: node.consequent });
    syntax.visit([node.consequent, node.alternate]);
  },
  SwitchStatement(syntax, node) {
    syntax.addExpression('switch', node.discriminant);
    syntax.inScope(() => syntax.visit(node.cases));
  },
  ForStatement: visitLoop,
  WhileStatement: visitLoop,
  DoWhileStatement: visitLoop,
  ForInStatement: visitLoopOverItems,
  ForOfStatement: visitLoopOverItems,
  CatchClause(syntax, node) {
    const outer = syntax.handler;
    syntax.inScope(() => {
      syntax.declare(node.param, 'let');
      const end = syntax.source.startOf(node.body);
      const start = syntax.source.text.lastIndexOf('catch', syntax.source.startOf(node.param ?? node.body) - 1);
      const head = { start, end: start + syntax.source.text.slice(start, end).trimEnd().length, branch: node.body };
      syntax.handler = syntax.inStatement('catch', node, head, () => syntax.visit(node.param));
      syntax.visit(node.body);
    });
    syntax.handler = outer;
  },
};

module.exports = { VISITORS };
