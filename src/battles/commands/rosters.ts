import { Injectable } from '@nestjs/common';
import type { BattleSetup } from '@skald/engine';
import { accepted } from '../../http/problem';
import type { Encounter } from './encounter';

/** Lets a ruleset's set-ups name characters that are kept between battles. */
export interface Roster {
  /** The set-up with its characters as they stand now. With a `battleId`, they are reserved for that battle. */
  enlist(encounter: Encounter, battleId: string | undefined): Promise<BattleSetup>;
  /** Frees the characters of a battle that could not be stored. */
  withdraw(encounter: Encounter, battleId: string): Promise<void>;
  /** Of a set-up that any version of the rules pinned. Undefined when it cannot be read. */
  characterIdsOf(setup: BattleSetup): string[] | undefined;
}

const NO_CHARACTERS: Roster = {
  enlist: ({ ruleset, request, content }) =>
    Promise.resolve(accepted(ruleset.prepare(request, content.compiled))),
  withdraw: () => Promise.resolve(),
  characterIdsOf: () => [],
};

@Injectable()
export class Rosters {
  private readonly byRuleset = new Map<string, Roster>();

  register(rulesetId: string, roster: Roster): void {
    this.byRuleset.set(rulesetId, roster);
  }

  of(rulesetId: string): Roster {
    return this.byRuleset.get(rulesetId) ?? NO_CHARACTERS;
  }
}
