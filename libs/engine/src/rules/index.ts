// All of the kernel that a ruleset may import. It is pure, and runs in browsers too.
export * from './content-format';
export * from './dice';
export * from './dice-notation';
export * from './envelope';
export * from './evolve';
export * from './json-source';
export * from './laws';
export * from './lifecycle';
export * from './limits';
export * from './plain-json';
export * from './plugin';
export * from './refusal';
export * from './ruleset';
export * from './shape';
export * from './statistics';
export * from './text';
