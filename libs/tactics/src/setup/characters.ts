import type { ItemStack } from '../items/belongings';
import type { Equipment } from '../items/equipment';
import type { TacticsSetupRequest } from './request';
import type { TacticsSetup } from './setup';

/** A stored character as it enters a battle. */
export interface CharacterEntry {
  readonly name: string;
  readonly classId: string;
  readonly level: number;
  readonly items: readonly ItemStack[];
  readonly equipment: Equipment;
}

/** A request with its characters looked up. The request schema has no `sheets`, so no client can send one. */
export type EnteredSetup = TacticsSetupRequest & {
  readonly sheets?: readonly (readonly [characterId: string, sheet: CharacterEntry])[];
};

export function withCharacters(
  request: TacticsSetupRequest,
  sheets: ReadonlyMap<string, CharacterEntry>,
): EnteredSetup {
  return { ...request, sheets: [...sheets] };
}

/** The characters that a set-up enters, each once. */
export function characterIdsOf({ teams }: TacticsSetupRequest | TacticsSetup): string[] {
  const ids = teams.flatMap(({ members }) =>
    members.flatMap((member) => ('characterId' in member ? (member.characterId ?? []) : [])),
  );
  return [...new Set(ids)];
}
