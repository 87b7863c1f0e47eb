/** Injects the `EventStore`. */
export const EVENT_STORE = Symbol('EventStore');
/** Injects the `ReadModels`. */
export const READ_MODELS = Symbol('ReadModels');
/** Injects the pino `Logger`. */
export const LOGGER = Symbol('Logger');
/** Injects the `GameContent` that the server started with. */
export const GAME_CONTENT = Symbol('GameContent');
/** Injects the `Purpose`. */
export const PURPOSE = Symbol('Purpose');
/** Injects what all of Skald's routes start with, after any prefix of a host's own. */
export const ROUTE_PREFIX = Symbol('RoutePrefix');
/** Injects the modules that hold Skald's routes. */
export const ROUTED_MODULES = Symbol('RoutedModules');

/** What is running: `skald serve`, another application with Skald inside it, or a command that only opens the store. */
export type Purpose = 'server' | 'embedded' | 'tool';
