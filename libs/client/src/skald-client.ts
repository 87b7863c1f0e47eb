import { SimulationClient } from './analysis/simulation-client';
import type { NewSimulation } from './analysis/simulation-types';
import { BattleClient } from './battles/battle-client';
import type {
  BattleEvent,
  BattleFilter,
  BattleSummary,
  CreatedBattle,
  NewBattle,
  SigningKey,
} from './battles/battle-types';
import { CharacterClient } from './characters/character-client';
import type { Character, CharacterEvent } from './characters/character-types';
import { ContentClient } from './content/content-client';
import type { Scenario } from './content/content-client';
import { Listing } from './http/listing';
import type { Page } from './http/listing';
import { Transport } from './http/transport';
import type { CallOptions, ClientOptions, WriteOptions } from './http/transport';
import { idOf, withRulesetId } from './ruleset-id';
import type { ImportedArmy, LoadedRuleset, MatchUp, NamedRuleset, RulesetId, Rulesets } from './rulesets';

export type FeedEvent = BattleEvent | CharacterEvent;

export interface FeedFilter {
  readonly type?: FeedEvent['type'] | readonly FeedEvent['type'][];
  readonly from?: Date | string;
  readonly to?: Date | string;
  /** The `next` or `last` of an earlier page. */
  readonly cursor?: string;
  /** The size of a page. */
  readonly limit?: number;
}

export interface FeedPage extends Page<FeedEvent, string> {
  /** A cursor for what comes after this page, even if nothing has yet. */
  readonly last: string;
}

/** A Skald server, as seen with one token. */
export class SkaldClient {
  private readonly transport: Transport;

  constructor(options: ClientOptions) {
    this.transport = new Transport(options);
  }

  /** The same server and settings, with another token. */
  withToken(token: string | undefined): SkaldClient {
    return new SkaldClient({ ...this.transport.options, token });
  }

  createBattle<R extends NamedRuleset = RulesetId>(
    battle: NewBattle<R>,
    options?: WriteOptions,
  ): Promise<CreatedBattle<R>> {
    return this.transport.write(['battles'], withRulesetId(battle), options);
  }

  /** One battle, by its id or as it was created. Name its ruleset for that ruleset's types: `battle<'tactics'>(id)`, or `battle<typeof duel>(id)`. */
  battle<R extends NamedRuleset = RulesetId>(battle: string | CreatedBattle<R>): BattleClient<R> {
    return typeof battle === 'string'
      ? new BattleClient(this.transport, battle)
      : new BattleClient(this.transport, battle.battleId, battle.practice);
  }

  /** Newest first. */
  battles(
    { metadata = {}, ...filter }: BattleFilter<string> = {},
    options?: CallOptions,
  ): Listing<BattleSummary, string> {
    const tags = Object.entries(metadata).map(([key, value]) => [`metadata.${key}`, value] as const);
    return new Listing(async (cursor) => {
      const query = { ...filter, ...Object.fromEntries(tags), cursor };
      const { battles, next } = await this.transport.get<{ battles: BattleSummary[]; next: string | null }>(
        ['battles'],
        query,
        options,
      );
      return { items: battles, next };
    });
  }

  /** The events of all battles and characters, in commit order. */
  feed(filter: FeedFilter = {}, options?: CallOptions): Listing<FeedEvent, string, FeedPage> {
    return new Listing<FeedEvent, string, FeedPage>(async (cursor = filter.cursor) => {
      const { events, ...place } = await this.transport.get<
        Omit<FeedPage, 'items'> & { events: FeedEvent[] }
      >(['events'], { ...filter, cursor }, options);
      return { items: events, ...place };
    });
  }

  async keys(options?: CallOptions): Promise<SigningKey[]> {
    return (await this.transport.get<{ keys: SigningKey[] }>(['keys'], {}, options)).keys;
  }

  createCharacter(
    character: { readonly name: string; readonly classId: string },
    options?: WriteOptions,
  ): Promise<Character> {
    return this.transport.write(['characters'], character, options);
  }

  character(characterId: string): CharacterClient {
    return new CharacterClient(this.transport, characterId);
  }

  content<R extends NamedRuleset>(ruleset: R, contentHash?: string): ContentClient<R> {
    return new ContentClient(this.transport, idOf(ruleset), contentHash);
  }

  async rulesets(options?: CallOptions): Promise<LoadedRuleset[]> {
    return (await this.transport.get<{ rulesets: LoadedRuleset[] }>(['rulesets'], {}, options)).rulesets;
  }

  async scenarios(options?: CallOptions): Promise<Scenario[]> {
    return (await this.transport.get<{ scenarios: Scenario[] }>(['scenarios'], {}, options)).scenarios;
  }

  /** Reads an army list, given as text or as JSON. */
  importArmy(list: string | object, { signal }: CallOptions = {}): Promise<ImportedArmy> {
    return this.transport.json({ method: 'POST', path: ['armies', 'import'], body: list, signal });
  }

  /** The exact odds of one unit's attack on another, outside any battle. */
  odds(matchUp: MatchUp, { signal }: CallOptions = {}): Promise<Rulesets['wargame']['odds']> {
    const body = { ...matchUp, ruleset: 'wargame' };
    return this.transport.json({ method: 'POST', path: ['odds'], body, signal });
  }

  async simulate<R extends NamedRuleset = RulesetId>(
    simulation: NewSimulation<R>,
    options?: WriteOptions,
  ): Promise<SimulationClient> {
    const started = await this.transport.write<{ simulationId: string }>(
      ['simulations'],
      withRulesetId(simulation),
      options,
    );
    return this.simulation(started.simulationId);
  }

  simulation(simulationId: string): SimulationClient {
    return new SimulationClient(this.transport, simulationId);
  }
}
