export * from './errors';
export * from './event-store';
export { causeOf } from './failure-causes';
export { openStorage, type StorageOptions } from './open-storage';
