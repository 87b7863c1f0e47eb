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
  testTimeout: 60_000,
  transform: { '\\.ts$': ['@swc/jest', swc] },
  moduleNameMapper: {
    '^@skald/server$': '<rootDir>/src',
    '^@skald/([^/]+)(/.*)?$': '<rootDir>/libs/$1/src$2',
  },
  setupFiles: ['<rootDir>/test/support/seed-properties.ts'],
  globalTeardown: '<rootDir>/libs/event-store/src/testing/report-services.ts',
};
