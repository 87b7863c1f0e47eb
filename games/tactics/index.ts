export { CharacterEraser } from './characters/character-eraser';
export { CharacterList, ListCharactersDto } from './characters/character-list';
export { ReadLedger } from './characters/character-queries';
export type { CharacterPage } from './characters/character-schemas';
export { TacticsModule } from './tactics.module';
