import js from '@eslint/js';
import globals from 'globals';

// A name that a module neither defines nor imports is an error, unless the browser has it. These of the browser's are
// too easily taken for our own.
const confusing = ['close', 'event', 'find', 'length', 'name', 'open', 'parent', 'screen', 'status', 'stop', 'top'];

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, sourceType: 'module', globals: globals.browser },
    linterOptions: { noInlineConfig: true },
    rules: {
      complexity: ['error', 15],
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines': ['error', 200],
      'no-eval': 'error',
      'no-restricted-globals': ['error', ...confusing],
      // Users' text must never be parsed as markup.
      'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }))],
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      // Some control characters end a paragraph for the bidirectional algorithm, and must be matched.
      'no-control-regex': 'off',
    },
  },
];
