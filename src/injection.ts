/** Injects the `EventStore`. */
export const EVENT_STORE = Symbol('EventStore');
/** Injects the `ReadModels`. */
export const READ_MODELS = Symbol('ReadModels');
/** Injects the pino `Logger`. */
export const LOGGER = Symbol('Logger');
/** Injects the `GameContent` that the server started with. */
export const GAME_CONTENT = Symbol('GameContent');
