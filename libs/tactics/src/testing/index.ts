export * from './cast';
export * from './content';
export * from './proving-ground';
export * from './scene';
