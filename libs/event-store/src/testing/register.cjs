// Lets plain Node load TypeScript sources, as in `node -r ./libs/event-store/src/testing/register.cjs script.ts`.
const { join } = require('node:path');
const { transformFileSync } = require('@swc/core');

const options = {
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript' },
    baseUrl: join(__dirname, '../../../..'),
    paths: {
      '@skald/client': ['libs/client/src'],
      '@skald/event-store/testing': ['libs/event-store/src/testing'],
    },
  },
  module: { type: 'commonjs' },
};

require.extensions['.ts'] = (module, file) => module._compile(transformFileSync(file, options).code, file);
