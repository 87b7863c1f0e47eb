const swc = {
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true },
  },
};

/** @type {import('jest').Config} */
module.exports = {
  roots: ['<rootDir>'],
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/bench'],
  testRegex: '\\.(e2e-)?spec\\.ts$',
  // Jest would leave one core idle, but these tests spend much of their time waiting for other processes.
  maxWorkers: '100%',
  testTimeout: 60_000,
  // Each look-up of a global in Jest's sandbox is slow. Passing these in halves the time of tests that play many fights.
  sandboxInjectedGlobals: ['Array', 'JSON', 'Map', 'Math', 'Number', 'Object', 'Set', 'String'],
  transform: { '\\.ts$': ['@swc/jest', swc] },
  moduleNameMapper: {
    '^#crypto$': '<rootDir>/libs/engine/src/crypto/native',
    '^#compile$': '<rootDir>/libs/engine/src/rules/compile-native',
    '^#websocket$': '<rootDir>/libs/client/src/socket/dial-node',
    '^\\./writer-thread$': '<rootDir>/libs/event-store/src/testing/writer-thread.cjs',
    '^@skald/(tactics|wargame)-server(/.*)?$': '<rootDir>/games/$1$2',
    '^@skald/server(/.*)?$': '<rootDir>/src$1',
    '^@skald/([^/]+)(/.*)?$': '<rootDir>/libs/$1/src$2',
  },
  setupFiles: ['<rootDir>/test/support/seed-properties.ts'],
  globalTeardown: '<rootDir>/libs/event-store/src/testing/report-services.ts',
};
