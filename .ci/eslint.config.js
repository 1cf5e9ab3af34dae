'use strict';
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  // Programs that loopscope runs in its tests are wrong on purpose as often as not.
  { ignores: ['**/tests/cases/**', '**/tests/bench/programs/**', '**/*.d.ts'] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022 }, // What SpiderMonkey 102 can parse.
    rules: {
      'eqeqeq': ['error', 'always', { null: 'ignore' }],
      'no-control-regex': 'off',
      'no-empty': ['error', { allowEmptyCatch: true }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
  {
    files: ['engine/**/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: { core: 'readonly' } },
    rules: { strict: ['error', 'global'] },
  },
  {
    files: ['app/export/handout/player/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: globals.browser },
    rules: { strict: ['error', 'global'] },
  },
  // Much of it is functions that run in the exported page.
  { files: ['app/tests/export_pages.mjs'], languageOptions: { globals: globals.browser } },
  { files: ['{app,engine}/**/*.mjs'], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ['app/**/*.cjs'], languageOptions: { globals: globals.node } },
  // A lesson's scripts share globals with each other and with the ids of its page.
  { files: ['demos/**'], rules: { 'no-undef': 'off', 'no-unused-vars': 'off', 'no-empty': 'off' } },
  { files: ['demos/var-let/**'], rules: { 'no-var': 'off' } },
];
