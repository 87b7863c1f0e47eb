import { Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import type { BattleSetup } from '@skald/engine';
import { discover } from '../../discover';
import type { Caller } from '../../requests/caller';
import type { JsonText } from '../../requests/json-text';
import { accepted } from '../../requests/rejection';
import type { Encounter } from './encounter';

/** Lets a ruleset's set-ups name characters that are kept between battles. */
export interface Roster {
  /** The set-up with its characters as they stand now. With a `battleId`, they are reserved for that battle. */
  enlist(encounter: Encounter, battleId: string | undefined): Promise<BattleSetup>;
  /** Frees the characters of a battle that could not be stored. */
  withdraw(encounter: Encounter, battleId: string): Promise<void>;
  /** Of a set-up that any version of the rules pinned. Undefined when it cannot be read. */
  characterIdsOf(setup: BattleSetup): string[] | undefined;
  /** Pays what a battle that has ended still owes its characters. It throws if that cannot be done. */
  settle(battleId: string): Promise<void>;
  /** What the ruleset has said of a combatant, with what this caller may know of the character that it is. */
  examine(examination: JsonText, caller: Caller): Promise<JsonText>;
}

const NO_CHARACTERS: Roster = {
  enlist: ({ ruleset, request, content }) =>
    Promise.resolve(accepted(ruleset.prepare(request, content.compiled))),
  withdraw: () => Promise.resolve(),
  characterIdsOf: () => [],
  settle: () => Promise.resolve(),
  examine: (examination) => Promise.resolve(examination),
};

/** Marks a provider that is the `Roster` of the ruleset with this id. */
export const RosterOf = DiscoveryService.createDecorator<string>();

@Injectable()
export class Rosters implements OnModuleInit {
  private readonly byRuleset = new Map<string, Roster>();

  constructor(private readonly discovery: DiscoveryService) {}

  onModuleInit(): void {
    for (const { mark, instance } of discover(this.discovery, RosterOf)) {
      this.byRuleset.set(mark, instance as Roster);
    }
  }

  of(rulesetId: string): Roster {
    return this.byRuleset.get(rulesetId) ?? NO_CHARACTERS;
  }
}
