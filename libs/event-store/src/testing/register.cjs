// Lets plain Node load TypeScript sources, as in `node -r ./libs/event-store/src/testing/register.cjs script.ts`.
const { transformFileSync } = require('@swc/core');

const options = {
  jsc: { target: 'es2022', parser: { syntax: 'typescript' } },
  module: { type: 'commonjs' },
};

require.extensions['.ts'] = (module, file) => module._compile(transformFileSync(file, options).code, file);
