// What the command line needs to describe itself. It loads nothing but Node's own modules.
export { MAX_RUNS } from './limits';
export { PACKAGE_ROOT, SKALD_VERSION } from './package-root';
