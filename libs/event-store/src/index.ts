export * from './errors';
export * from './event-store';
export { openStorage, type StorageOptions } from './open-storage';
