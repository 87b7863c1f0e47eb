import { Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import type { BattleSetup } from '@skald/engine';
import { discover } from '../../discover';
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
}

const NO_CHARACTERS: Roster = {
  enlist: ({ ruleset, request, content }) =>
    Promise.resolve(accepted(ruleset.prepare(request, content.compiled))),
  withdraw: () => Promise.resolve(),
  characterIdsOf: () => [],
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
