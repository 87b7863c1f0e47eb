import { z } from 'zod';
import type { ItemStack } from '../items/belongings';
import type { Equipment } from '../items/equipment';
import type { TacticsSetupRequest } from './request';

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

/** All of a set-up that says who is entered. It asks no more, so that it reads a set-up of any rules version. */
export const enteringSchema = z.object({
  teams: z.array(
    z.object({
      members: z.array(z.object({ id: z.string().optional(), characterId: z.string().optional() })),
    }),
  ),
});

/** The characters that a set-up enters, each once. */
export function characterIdsOf({ teams }: z.infer<typeof enteringSchema>): string[] {
  return [
    ...new Set(teams.flatMap(({ members }) => members.flatMap(({ characterId }) => characterId ?? []))),
  ];
}
