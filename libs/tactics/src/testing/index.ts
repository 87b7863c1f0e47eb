export * from './cast';
export * from './content';
export * from './scene';
