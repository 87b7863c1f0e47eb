// Jest compiles nothing for a worker thread, so in tests this stands in for the SQLite writer's entry.
require('./register.cjs');
require('../sqlite/writer-thread.ts');
