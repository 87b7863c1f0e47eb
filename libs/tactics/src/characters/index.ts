export { blankCharacter, evolveCharacter, type Character } from './character';
export * from './commands';
export * from './events';
export type { Ledger } from './ledger';
export * from './rewards';
export * from './sheet';
