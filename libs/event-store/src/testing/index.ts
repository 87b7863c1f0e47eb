// Only the describe functions need Jest, and only once they are called.
export * from './describe-stores';
export { eventually } from './eventually';
export * from './find-services';
export { Link, type Loss } from './link';
export { freePort, listenOnLoopback } from './loopback';
export { type OwnPostgres, queryPostgres } from './postgres-server';
export type { ServiceSource, StoreService } from './service';
export { canMount, mountSmallDisk } from './small-disk';
