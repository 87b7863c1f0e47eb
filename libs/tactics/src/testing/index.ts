export * from './cast';
export * from './content';
export * from './fog-scene';
export * from './proving-ground';
export * from './scene';
