import type { Game, Receipt } from '@skald/engine/rules';
import type { Rerun } from '../analysis/report-types';
import { unlessErased } from '../errors';
import { Listing } from '../http/listing';
import { randomId } from '../http/transport';
import type { CallOptions, Query, Transport, WriteOptions } from '../http/transport';
import type { NamedRuleset, NamedZone, RulesetId, TypesFor } from '../rulesets';
import type { Socket } from '../socket/socket';
import type {
  Action,
  Actions,
  Answer,
  BattleEvent,
  BattleEvidence,
  BattleExport,
  BattleView,
  Command,
  CreatedBattle,
  ErasedBattle,
  EventFilter,
  LogLine,
  Verification,
} from './battle-types';
import { follow } from './follow';
import type { FollowOptions } from './follow';
import { checkSeen, Keeper } from './seen';
import type { Seen } from './seen';

export interface SendOptions extends WriteOptions {
  /** The command is refused with `version-conflict` unless the battle is at this version. */
  readonly expectedVersion?: number;
  /** The same for `state.turn`, which stays as it is while other teams decide in that turn. */
  readonly expectedTurn?: number;
  /**
   * Random by default, and `false` sends none. None is made up for a practice battle, which would stop repeating, or
   * beside your own `idempotencyKey`, which has to come with the same body each time.
   */
  readonly entropy?: string | false;
}

export interface AtVersion extends CallOptions {
  /** The latest by default. */
  readonly version?: number;
}

export interface PlayOutOptions<R extends NamedRuleset> extends CallOptions {
  readonly onAnswer?: (answer: Answer<R>) => unknown;
}

export interface CheckSeenOptions extends CallOptions {
  /** Public keys in hex, one of which must have signed the log. */
  readonly trustedKeys?: readonly string[];
}

/** The routes of one battle. */
export class BattleClient<R extends NamedRuleset = RulesetId> {
  private ruleset: string | undefined;
  private view: string | undefined;
  private keeper: Keeper | undefined;

  /** @internal */
  constructor(
    private readonly transport: Transport,
    private readonly socket: Socket | undefined,
    readonly id: string,
    private isPractice?: boolean,
  ) {}

  /**
   * The same battle, read as a team's id, `spectators` or `all`. Where there are secrets, any view but the token's own
   * is for the operator, or for after the end. Answers to commands are always the token's own.
   */
  seenBy(view: string): BattleClient<R> {
    const other = new BattleClient<R>(this.transport, this.socket, this.id, this.isPractice);
    other.view = view;
    return other;
  }

  /**
   * From now on, adds each envelope that `send`, `events` and `follow` get to the record that it returns. Give it the
   * token's team or `spectators`, or a record that was saved earlier.
   */
  keep(viewOrSeen: string | Seen): Seen {
    this.keeper = new Keeper(typeof viewOrSeen === 'string' ? { view: viewOrSeen, events: [] } : viewOrSeen);
    return this.keeper.seen;
  }

  /** After the end: verifies the export here, by the game's own rules, and holds it to what was kept. */
  async checkSeen(game: Game, { trustedKeys, signal }: CheckSeenOptions = {}): Promise<Verification> {
    if (!this.keeper) throw new TypeError('Nothing was kept: call keep() before the battle is played');
    const file = await this.transport.get<object>(this.path('export'), {}, { signal });
    return checkSeen(game, file, { seen: this.keeper.seen, trustedKeys });
  }

  /** Sends a command. However often it has to be sent, it is played once. */
  async send(command: Command<R>, options: SendOptions = {}): Promise<Answer<R>> {
    const entropy = options.entropy ?? (await this.freshEntropy(options));
    const body = {
      ...command,
      ...(options.expectedVersion !== undefined && { expectedVersion: options.expectedVersion }),
      ...(options.expectedTurn !== undefined && { expectedTurn: options.expectedTurn }),
      ...(entropy !== false && { entropy }),
    };
    const answer = await (this.socket?.send<Answer<R>>(this.id, body, options) ??
      this.transport.write<Answer<R>>(this.path('commands'), body, options));
    this.keeper?.keep(answer.events);
    return answer;
  }

  async get({ version, signal }: AtVersion = {}): Promise<BattleView<R>> {
    const view = await this.transport.get<BattleView<R>>(
      this.path(),
      { version, view: this.view },
      { signal },
    );
    if (version === undefined) this.isPractice = view.practice;
    this.ruleset = view.ruleset;
    return view;
  }

  /** Commands that can be sent as they are. */
  actions(options?: CallOptions): Promise<Actions<R>> {
    return this.readView('actions', {}, options);
  }

  /** The odds of an attack, without making it. Those of `tactics` say whether they are `exact`, or sampled. */
  async odds(command: Action<R>, { version, signal }: AtVersion = {}): Promise<TypesFor<R>['odds']> {
    this.ruleset ??= (await this.get({ signal })).ruleset;
    const body = { ruleset: this.ruleset, battleId: this.id, version, view: this.view, command };
    return this.transport.json({ method: 'POST', path: ['odds'], body, signal });
  }

  events<Type extends BattleEvent<R>['type'] = BattleEvent<R>['type']>(
    filter: EventFilter<Type> = {},
    options?: CallOptions,
  ): Listing<Extract<BattleEvent<R>, { type: Type }>, number> {
    type Reply = { events: Extract<BattleEvent<R>, { type: Type }>[]; next: number | null };
    return new Listing(async (after = filter.after) => {
      const { events, next } = await this.readView<Reply>('events', { ...filter, after }, options);
      this.keeper?.keep(events);
      return { items: events, next };
    });
  }

  /** Each event once and in order, the past ones and then those to come, until the battle closes. */
  async *follow(options: FollowOptions = {}): AsyncGenerator<BattleEvent<R>, void> {
    const start = { battleId: this.id, view: this.view, after: options.after ?? 0 };
    for await (const event of this.socket?.follow(start, options) ?? follow(this.transport, start, options)) {
      this.keeper?.keep([event]);
      yield event;
    }
  }

  /** The fight in prose, a line for each event. */
  async log({ after, signal }: CallOptions & { readonly after?: number } = {}): Promise<LogLine[]> {
    const text = await this.transport.text({
      path: this.path('log'),
      query: { after, view: this.view },
      signal,
    });
    return Array.from(text.matchAll(/ *(\d+) {2}([^\n]*)\n/g), ([, version, prose = '']) => ({
      version: Number(version),
      text: prose,
    }));
  }

  stats(options?: CallOptions): Promise<TypesFor<R>['statistics']> {
    return this.readView('stats', {}, options);
  }

  examine(combatantId: string, { version, signal }: AtVersion = {}): Promise<TypesFor<R>['examination']> {
    return this.transport.get(this.path('combatants', combatantId), { version, view: this.view }, { signal });
  }

  /**
   * Lets the bot play every client's turn, and collect what is left after the fight, until the battle closes.
   * `onAnswer` is awaited after each command.
   */
  async playOut({ onAnswer, signal }: PlayOutOptions<R> = {}): Promise<void> {
    for (;;) {
      const { state, version } = (await this.get({ signal })) as BattleView<Game>;
      if (state.closed) return;
      const offered = await this.actions({ signal });
      if (offered.version !== version) continue;
      const [first] = offered.actions.filter(({ type }) => type !== 'concede');
      if (first === undefined) {
        await this.nextEvent(version, signal);
        continue;
      }
      const answer = await this.send(state.status === 'active' ? { type: 'auto' } : first, { signal });
      await onAnswer?.(answer);
    }
  }

  /** The active zones of a `tactics` battle: all, those on a cell, or one caster's. */
  async zones(
    filter: Readonly<{ x?: number; y?: number; casterId?: string; version?: number }> = {},
    options?: CallOptions,
  ): Promise<NamedZone[]> {
    return (await this.readView<{ zones: NamedZone[] }>('zones', filter, options)).zones;
  }

  verify(options?: CallOptions): Promise<Verification> {
    return this.read('verification', {}, options);
  }

  receipt(options?: CallOptions): Promise<Receipt> {
    return this.read('receipt', {}, options);
  }

  /** Until a battle with secrets ends, it holds only what its reader was shown. */
  export(options?: CallOptions): Promise<BattleExport<R>> {
    return this.readView('export', {}, options);
  }

  /** For the operator: the battle as it is stored, even if the server will not load it. Its events may be anything. */
  evidence(options?: CallOptions): Promise<BattleEvidence> {
    return this.read('evidence', {}, options);
  }

  /** A practice battle that goes on from the end of a version's command, with fresh dice. */
  fork(
    from: { readonly version: number; readonly seed?: string; readonly rulesVersion?: number },
    options?: WriteOptions,
  ): Promise<CreatedBattle<R>> {
    return this.transport.write(this.path('forks'), from, options);
  }

  /** Plays it again with other content, once it has ended, and says what would have changed. Nothing is stored. */
  rerun(
    patch: { readonly contentHash: string } | { readonly rulebook: string },
    { signal }: CallOptions = {},
  ): Promise<Rerun> {
    return this.transport.json({ method: 'POST', path: this.path('reruns'), body: patch, signal });
  }

  /** Erases it, once it is closed. If that had been done, there is no reply and no error. */
  erase({ signal }: CallOptions = {}): Promise<ErasedBattle | undefined> {
    return this.transport
      .json<ErasedBattle>({ method: 'DELETE', path: this.path(), signal })
      .catch(unlessErased);
  }

  /** A new token for a team's seat, or without a team for spectators. It revokes the old one. */
  async replaceToken(holder: { readonly teamId?: string } = {}, options?: WriteOptions): Promise<string> {
    return (await this.transport.write<{ token: string }>(this.path('tokens'), holder, options)).token;
  }

  private async nextEvent(after: number, signal: AbortSignal | undefined): Promise<void> {
    const events = this.follow({ after, signal });
    await events.next();
    await events.return();
  }

  private async freshEntropy({ idempotencyKey, signal }: SendOptions): Promise<string | false> {
    if (idempotencyKey !== undefined) return false;
    this.isPractice ??= (await this.get({ signal })).practice;
    return !this.isPractice && randomId();
  }

  private read<Reply>(route: string, query: Query, options: CallOptions | undefined): Promise<Reply> {
    return this.transport.get(this.path(route), query, options);
  }

  private readView<Reply>(route: string, query: Query, options: CallOptions | undefined): Promise<Reply> {
    return this.read(route, { ...query, view: this.view }, options);
  }

  private path(...rest: string[]): string[] {
    return ['battles', this.id, ...rest];
  }
}
