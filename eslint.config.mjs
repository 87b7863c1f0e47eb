import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.spec.ts', '**/testing/**', 'test/**', 'bench/**', 'templates/**', 'examples/**'];

/** What each folder may import of the others. Imports point down this table only. */
const LAYERS = {
  'apps/cli': [
    'server',
    'server/about',
    'server/offline',
    'client',
    'event-store',
    'tactics',
    'tactics-server',
    'wargame',
    'wargame-server',
    'wargame-server/read-army',
    'engine',
  ],
  'apps/nest': ['server/for-hosts', 'tactics-server', 'wargame-server'],
  // A page takes the engine's modules one by one, so that it carries no more than it uses. Its worker takes it whole.
  'apps/viewer': ['client', 'tactics', 'wargame', 'engine(/[a-z/-]+)?'],
  'games/tactics': ['server/for-games', 'event-store', 'tactics', 'engine'],
  'games/wargame': ['server/for-games', 'event-store', 'wargame', 'engine'],
  src: ['event-store', 'engine'],
  'libs/client': ['tactics', 'wargame', 'engine/rules'],
  'libs/event-store': [],
  'libs/engine': [],
};

/** Folders that hold rules, with the only packages each may import. */
const PURE = {
  'libs/tactics': ['zod', '@skald/engine/rules', '#config/.*'],
  'libs/wargame': ['zod', '@skald/engine/rules', '#config/.*'],
  'libs/engine/src/rules': ['zod', 'fastest-levenshtein', 'jsonc-parser', '#compile'],
  'libs/engine/src/define': ['zod'],
};

const reachingAcross = {
  regex: '^(\\.\\./)+(apps|libs|src|(cli|nest|viewer|client|event-store|tactics|wargame|engine)/src)(/|$)',
  message: 'Import another folder by its @skald/ name.',
};
const nest = { regex: '^@nestjs/', message: 'Nest belongs to the server.' };

const layers = Object.entries(LAYERS).map(([folder, below]) => {
  const upward = {
    regex: `^@skald/(?!(${below.join('|')})$)`,
    message: `${folder} may import only: ${below.join(', ') || 'no other folder'}.`,
  };
  const patterns = [upward, reachingAcross, ...(folder.startsWith('libs/') ? [nest] : [])];
  return {
    files: [`${folder}/**`],
    ignores: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
});

const impure = 'Rules give the same result on every machine, at any time.';
const purity = Object.entries(PURE).map(([folder, packages]) => ({
  files: [`${folder}/**`],
  ignores: TESTS,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^(?!\\.|(${packages.join('|')})$)`,
            message: `Rules may import only ${packages.join(', ')}.`,
          },
          reachingAcross,
        ],
      },
    ],
    'no-restricted-globals': [
      'error',
      ...['Date', 'Intl', 'performance', 'crypto', 'process', 'console', 'fetch', 'require', 'Buffer']
        .concat(['setTimeout', 'setInterval', 'setImmediate', 'queueMicrotask', 'globalThis', 'global'])
        .map((name) => ({ name, message: impure })),
    ],
    'no-restricted-syntax': [
      'error',
      { selector: 'MemberExpression[property.name=/^(localeCompare|toLocale)/]', message: impure },
      { selector: 'ImportExpression, :function[async=true]', message: 'Rules do no I/O.' },
    ],
    'no-restricted-properties': [
      'error',
      // The language leaves the last digits of all but `random` to each JavaScript engine.
      ...['random', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'hypot', 'exp', 'log', 'pow'].map(
        (property) => ({ object: 'Math', property, message: impure }),
      ),
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', 'data', 'coverage'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { curly: ['error', 'multi-line'] } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      // Nest declares its options, and DTOs their fields, as classes with no behaviour.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: TESTS.map((pattern) => [pattern, '**/*.ts']),
    extends: [tseslint.configs.recommended],
    languageOptions: { globals: globals.jest },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    files: ['apps/viewer/src/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      // It is about the React Compiler, which the viewer does not use.
      'react-hooks/incompatible-library': 'off',
      'no-restricted-globals': [
        'error',
        ...['fetch', 'EventSource', 'XMLHttpRequest'].map((name) => ({
          name,
          message: 'Use @skald/client.',
        })),
      ],
    },
  },
  layers,
  purity,
  { files: ['examples/browser/**'], languageOptions: { globals: globals.browser } },
);
