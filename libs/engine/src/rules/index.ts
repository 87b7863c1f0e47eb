// All of the kernel that a ruleset may import. It is pure, and runs in browsers too.
// One named re-export would turn this module into a hash table, which every call through it then searches.
export * from './audience';
export * from './content-format';
export type * from './counter';
export * from './dice';
export * from './dice-distribution';
export * from './dice-expression';
export * from './dice-mean';
export * from './dice-notation';
export * from './dice-roll';
export * from './envelope';
export * from './estimates';
export * from './evolve';
export * from './extended';
export * from './gap';
export * from './json-source';
export * from './laws';
export * from './lifecycle';
export * from './limits';
export * from './names';
export * from './plain-json';
export * from './plugin';
export * from './recorded-roll';
export * from './refusal';
export * from './ruleset';
export * from './shape';
export * from './statistics';
export * from './text';
