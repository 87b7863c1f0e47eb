import type { CharacterEvent as LedgerEntry, CharacterSheet } from '@skald/tactics';

export type { CharacterCommand } from '@skald/tactics';

interface Place {
  readonly characterId: string;
  readonly version: number;
}

export type Character = CharacterSheet & Place;
export type CharacterEvent = LedgerEntry & Place & { readonly at: string };
/** The sheet just after a command, with the command's events. */
export type CharacterAnswer = Character & { readonly events: readonly CharacterEvent[] };

export interface NewCharacter {
  readonly name: string;
  readonly classId: string;
  readonly metadata?: Readonly<Record<string, string>>;
}

export interface CharacterSummary extends Pick<
  Character,
  'characterId' | 'name' | 'classId' | 'level' | 'metadata'
> {
  readonly createdAt: string;
}

export interface CharacterFilter {
  /** The start of its id, or part of its name in either case. */
  readonly search?: string;
  readonly classId?: string;
  readonly metadata?: Readonly<Record<string, string>>;
  /** The size of a page. */
  readonly limit?: number;
}

/** What was erased, for those who keep copies. */
export interface ErasedCharacter {
  readonly characterId: string;
  readonly battleIds: readonly string[];
  readonly simulationIds: readonly string[];
}
