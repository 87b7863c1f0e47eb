import type { BalanceFilter, BalanceReport, DiceReport, ReportFilter } from './analysis/report-types';
import { SimulationClient } from './analysis/simulation-client';
import type { NewSimulation, SimulationSummary } from './analysis/simulation-types';
import { BattleClient } from './battles/battle-client';
import type {
  BattleFilter,
  BattleSummary,
  CreatedBattle,
  NewBattle,
  SigningKey,
} from './battles/battle-types';
import { CharacterClient } from './characters/character-client';
import type {
  Character,
  CharacterFilter,
  CharacterSummary,
  NewCharacter,
} from './characters/character-types';
import { ContentClient } from './content/content-client';
import type { Scenario } from './content/content-client';
import type { FeedEvent, FeedEventInContext, FeedFilter, FeedPage } from './feed/feed-types';
import { WebhookClient } from './feed/webhook-client';
import type { CreatedWebhook, NewWebhook, Webhook } from './feed/webhook-client';
import { messagesOf } from './http/event-stream';
import type { StreamOptions } from './http/event-stream';
import { Listing } from './http/listing';
import { queryOf } from './http/metadata';
import { Transport } from './http/transport';
import type { Call, CallOptions, ClientOptions, WriteOptions } from './http/transport';
import { idOf, withRulesetId } from './ruleset-id';
import type {
  ContentChoice,
  ImportedArmy,
  LoadedRuleset,
  MatchUp,
  Matchups,
  MatchupsQuestion,
  NamedRuleset,
  RulesetId,
  Rulesets,
} from './rulesets';
import { Socket } from './socket/socket';

/** A Skald server, as seen with one token. */
export class SkaldClient {
  private readonly transport: Transport;
  private readonly socket: Socket | undefined;

  constructor(options: ClientOptions) {
    this.transport = new Transport(options);
    this.socket = options.socket ? new Socket(this.transport) : undefined;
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
      ? new BattleClient(this.transport, this.socket, battle)
      : new BattleClient(this.transport, this.socket, battle.battleId, battle.practice);
  }

  /** Newest first. */
  battles(filter: BattleFilter<string> = {}, options?: CallOptions): Listing<BattleSummary, string> {
    return this.listing('battles', filter, options);
  }

  /** The events of all battles and characters, in commit order. With `context`, each comes with what its battle is. */
  feed(
    filter: FeedFilter & { readonly context: true },
    options?: CallOptions,
  ): Listing<FeedEventInContext, string, FeedPage<FeedEventInContext>>;
  feed(filter?: FeedFilter, options?: CallOptions): Listing<FeedEvent, string, FeedPage>;
  feed(filter: FeedFilter = {}, options?: CallOptions): Listing<unknown, string, FeedPage<unknown>> {
    return new Listing<unknown, string, FeedPage<unknown>>(async (cursor = filter.cursor) => {
      const { events, ...place } = await this.transport.get<Omit<FeedPage, 'items'> & { events: unknown[] }>(
        ['events'],
        { ...filter, cursor },
        options,
      );
      return { items: events, ...place };
    });
  }

  /** The feed's past events and then those to come, each once and in order, with the `cursor` to resume after it. */
  async *followFeed(
    { cursor, ...filter }: Omit<FeedFilter, 'limit' | 'order'> = {},
    options: StreamOptions = {},
  ): AsyncGenerator<FeedEventInContext & { readonly cursor: string }, void> {
    const resume = (): Call => ({ path: ['events', 'stream'], query: { ...filter, context: true, cursor } });
    for await (const { id = '', data } of messagesOf(this.transport, resume, options)) {
      cursor = id;
      yield { ...(JSON.parse(data) as FeedEventInContext), cursor };
    }
  }

  createWebhook(webhook: NewWebhook, options?: WriteOptions): Promise<CreatedWebhook> {
    return this.transport.write(['webhooks'], webhook, options);
  }

  async webhooks(options?: CallOptions): Promise<Webhook[]> {
    return (await this.transport.get<{ webhooks: Webhook[] }>(['webhooks'], {}, options)).webhooks;
  }

  webhook(webhookId: string): WebhookClient {
    return new WebhookClient(this.transport, webhookId);
  }

  /** With `characterId`, of that character's own rolls. */
  diceReport(filter: ReportFilter = {}, options?: CallOptions): Promise<DiceReport> {
    return this.transport.get(['reports', 'dice'], queryOf(filter), options);
  }

  balanceReport(filter: BalanceFilter = {}, options?: CallOptions): Promise<BalanceReport> {
    return this.transport.get(['reports', 'balance'], queryOf(filter), options);
  }

  reportCsv(
    report: 'dice' | 'balance',
    filter: BalanceFilter = {},
    { signal }: CallOptions = {},
  ): Promise<string> {
    return this.transport.text({
      path: ['reports', report],
      query: { ...queryOf(filter), format: 'csv' },
      signal,
    });
  }

  async keys(options?: CallOptions): Promise<SigningKey[]> {
    return (await this.transport.get<{ keys: SigningKey[] }>(['keys'], {}, options)).keys;
  }

  createCharacter(character: NewCharacter, options?: WriteOptions): Promise<Character> {
    return this.transport.write(['characters'], character, options);
  }

  /** Newest first. */
  characters(filter: CharacterFilter = {}, options?: CallOptions): Listing<CharacterSummary, string> {
    return this.listing('characters', filter, options);
  }

  character(characterId: string): CharacterClient {
    return new CharacterClient(this.transport, characterId);
  }

  /** The current content, or that of a hash or of `{ rulebook }`. */
  content<R extends NamedRuleset>(ruleset: R, which: string | ContentChoice = {}): ContentClient<R> {
    const { contentHash, rulebook }: ContentChoice =
      typeof which === 'string' ? { contentHash: which } : which;
    return new ContentClient(this.transport, idOf(ruleset), { contentHash, rulebook });
  }

  async rulesets(options?: CallOptions): Promise<LoadedRuleset[]> {
    return (await this.transport.get<{ rulesets: LoadedRuleset[] }>(['rulesets'], {}, options)).rulesets;
  }

  /** Those of every loaded game. Name any of your own for their types: `scenarios<RulesetId | typeof duel>()`. */
  async scenarios<R extends NamedRuleset = RulesetId>(options?: CallOptions): Promise<Scenario<R>[]> {
    return (await this.transport.get<{ scenarios: Scenario<R>[] }>(['scenarios'], {}, options)).scenarios;
  }

  /** Reads an army list, given as text or as JSON. */
  importArmy(
    list: string | object,
    { contentHash, rulebook, signal }: CallOptions & ContentChoice = {},
  ): Promise<ImportedArmy> {
    const query = { contentHash, rulebook };
    return this.transport.json({ method: 'POST', path: ['armies', 'import'], query, body: list, signal });
  }

  /** The exact odds of one unit's attack on another, outside any battle. */
  odds(matchUp: MatchUp, { signal }: CallOptions = {}): Promise<Rulesets['wargame']['odds']> {
    const body = { ...matchUp, ruleset: 'wargame' };
    return this.transport.json({ method: 'POST', path: ['odds'], body, signal });
  }

  /** The exact odds of each unit of one list against each of another, for a shot and for a charge. */
  matchups(question: MatchupsQuestion, { signal }: CallOptions = {}): Promise<Matchups> {
    return this.transport.json({ method: 'POST', path: ['matchups'], body: question, signal });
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

  /** Newest first. */
  simulations(
    filter: { readonly limit?: number } = {},
    options?: CallOptions,
  ): Listing<SimulationSummary, string> {
    return this.listing('simulations', filter, options);
  }

  simulation(simulationId: string): SimulationClient {
    return new SimulationClient(this.transport, simulationId);
  }

  private listing<Item>(
    name: 'battles' | 'characters' | 'simulations',
    filter: object,
    options: CallOptions | undefined,
  ): Listing<Item, string> {
    return new Listing(async (cursor) => {
      const query = { ...queryOf(filter), cursor };
      const page = await this.transport.get<Record<typeof name, Item[]> & { next: string | null }>(
        [name],
        query,
        options,
      );
      return { items: page[name], next: page.next };
    });
  }
}
