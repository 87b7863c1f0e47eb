import { Injectable } from '@nestjs/common';
import { canonicalJson } from '@skald/engine';
import type { BattleSetup } from '@skald/engine';
import { accepted, isUuid, Rejection, RosterOf, unlessGone } from '@skald/server/for-games';
import type { Caller, Encounter, JsonText, Roster } from '@skald/server/for-games';
import {
  characterIdsOf,
  enteringSchema,
  reserve,
  tactics,
  whileInBattle,
  withCharacters,
} from '@skald/tactics';
import type { CharacterEntry, Ledger, TacticsExamination, TacticsSetupRequest } from '@skald/tactics';
import { Characters } from './characters';
import { Settlements } from './settlements';

/** Puts stored characters into `tactics` set-ups, each in one unfinished battle at a time. */
@Injectable()
@RosterOf(tactics.id)
export class CharacterRoster implements Roster {
  constructor(
    private readonly characters: Characters,
    private readonly settlements: Settlements,
  ) {}

  async enlist(encounter: Encounter, battleId: string | undefined): Promise<BattleSetup> {
    const { ruleset, content } = encounter;
    const sheets = new Map<string, CharacterEntry>();
    const prepare = (): BattleSetup =>
      accepted(ruleset.prepare(withCharacters(requestOf(encounter), sheets), content.compiled));

    // Everything that can be refused is tried first, so that a refused request reserves nobody.
    const ids = idsIn(encounter).filter(isUuid);
    for (const id of ids) {
      const sheet = await this.characters.sheet(id).catch(unlessMissing);
      if (sheet) sheets.set(id, sheet);
    }
    const setup = prepare();
    if (battleId === undefined || ids.length === 0) return setup;
    for (const id of ids) await this.requireFree(id, battleId);

    let hasReserved = false;
    try {
      for (const id of ids) {
        sheets.set(id, (await this.characters.change(id, (ledger) => reserveFor(ledger, battleId))).sheet);
        hasReserved = true;
      }
      return prepare();
    } catch (error) {
      if (hasReserved && error instanceof Rejection) await this.withdraw(encounter, battleId);
      throw error;
    }
  }

  async withdraw(encounter: Encounter, battleId: string): Promise<void> {
    const ids = idsIn(encounter);
    if (ids.length > 0) await this.settlements.callOff(battleId, ids);
  }

  characterIdsOf(setup: BattleSetup): string[] | undefined {
    const { data } = enteringSchema.safeParse(setup);
    return data && characterIdsOf(data);
  }

  settle(battleId: string): Promise<void> {
    return this.settlements.settleUnlessPaid(battleId);
  }

  /** An opponent or a spectator has no business with a purse. */
  async examine(text: JsonText, { role, teamId }: Caller): Promise<JsonText> {
    const examination = JSON.parse(text) as TacticsExamination;
    const { characterId } = examination;
    if (!characterId || !isUuid(characterId) || (role !== 'operator' && teamId !== examination.teamId)) {
      return text;
    }
    const character = await this.characters
      .read(characterId, ({ character: { level, experience, currency, items } }) => ({
        level,
        experience,
        currency,
        items,
      }))
      .catch(unlessGone)
      .catch(unlessMissing);
    return character ? canonicalJson({ ...examination, character }) : text;
  }

  private async requireFree(characterId: string, battleId: string): Promise<void> {
    if (await this.characters.read(characterId, ({ character }) => hasEntered(character, battleId))) return;
    await this.settlements.reclaim(characterId);
    await this.characters.read(
      characterId,
      ({ character }) => hasEntered(character, battleId) || accepted(whileInBattle(character)),
    );
  }
}

function requestOf({ request }: Encounter): TacticsSetupRequest {
  return request as TacticsSetupRequest;
}

/** Sorted, so that of two requests for the same characters one gets them all. */
function idsIn(encounter: Encounter): string[] {
  return characterIdsOf(requestOf(encounter)).toSorted();
}

/**
 * A retry finds the reservation that its first try made. A slow one may find the battle over and paid for already, and
 * a second reservation would have it paid again.
 */
function hasEntered({ settled }: Ledger['character'], battleId: string): boolean {
  return settled.has(battleId);
}

function reserveFor(ledger: Ledger, battleId: string): unknown {
  if (hasEntered(ledger.character, battleId)) return undefined;
  const refusal = whileInBattle(ledger.character);
  if (!refusal) reserve(ledger, battleId);
  return refusal;
}

/** The rules refuse a set-up that names a character which does not exist, and say which. */
function unlessMissing(error: unknown): undefined {
  if (!(error instanceof Rejection) || error.kind !== 'not-found') throw error;
  return undefined;
}
