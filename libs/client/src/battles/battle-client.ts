import type { Game, Receipt } from '@skald/engine/rules';
import { Listing } from '../http/listing';
import { randomId } from '../http/transport';
import type { CallOptions, Query, Transport, WriteOptions } from '../http/transport';
import type { NamedRuleset, NamedZone, RulesetId, TypesFor } from '../rulesets';
import type {
  Action,
  Actions,
  Answer,
  BattleEvent,
  BattleExport,
  BattleView,
  Command,
  CreatedBattle,
  EventFilter,
  LogLine,
  Verification,
} from './battle-types';
import { follow } from './follow';
import type { FollowOptions } from './follow';

export interface SendOptions extends WriteOptions {
  /** The command is refused with `version-conflict` unless the battle is at this version. */
  readonly expectedVersion?: number;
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

/** The routes of one battle. */
export class BattleClient<R extends NamedRuleset = RulesetId> {
  private ruleset: string | undefined;

  constructor(
    private readonly transport: Transport,
    readonly id: string,
    private isPractice?: boolean,
  ) {}

  /** Sends a command. However often it has to be sent, it is played once. */
  async send(command: Command<R>, options: SendOptions = {}): Promise<Answer<R>> {
    const entropy = options.entropy ?? (await this.freshEntropy(options));
    const body = {
      ...command,
      ...(options.expectedVersion !== undefined && { expectedVersion: options.expectedVersion }),
      ...(entropy !== false && { entropy }),
    };
    return this.transport.write(this.path('commands'), body, options);
  }

  async get({ version, signal }: AtVersion = {}): Promise<BattleView<R>> {
    const view = await this.transport.get<BattleView<R>>(this.path(), { version }, { signal });
    if (version === undefined) this.isPractice = view.practice;
    this.ruleset = view.ruleset;
    return view;
  }

  /** Commands that can be sent as they are. */
  actions(options?: CallOptions): Promise<Actions<R>> {
    return this.read('actions', {}, options);
  }

  /** The odds of an attack, without making it. Those of `tactics` say whether they are `exact`, or sampled. */
  async odds(command: Action<R>, { version, signal }: AtVersion = {}): Promise<TypesFor<R>['odds']> {
    this.ruleset ??= (await this.get({ signal })).ruleset;
    const body = { ruleset: this.ruleset, battleId: this.id, version, command };
    return this.transport.json({ method: 'POST', path: ['odds'], body, signal });
  }

  events<Type extends BattleEvent<R>['type'] = BattleEvent<R>['type']>(
    filter: EventFilter<Type> = {},
    options?: CallOptions,
  ): Listing<Extract<BattleEvent<R>, { type: Type }>, number> {
    type Reply = { events: Extract<BattleEvent<R>, { type: Type }>[]; next: number | null };
    return new Listing(async (after = filter.after) => {
      const { events, next } = await this.read<Reply>('events', { ...filter, after }, options);
      return { items: events, next };
    });
  }

  /** Each event once and in order, the past ones and then those to come, until the battle closes. */
  follow(options: FollowOptions = {}): AsyncGenerator<BattleEvent<R>, void> {
    return follow(this.transport, this.id, options) as AsyncGenerator<BattleEvent<R>, void>;
  }

  /** The fight in prose, a line for each event. */
  async log({ after, signal }: CallOptions & { readonly after?: number } = {}): Promise<LogLine[]> {
    const text = await this.transport.text({ path: this.path('log'), query: { after }, signal });
    return Array.from(text.matchAll(/ *(\d+) {2}([^\n]*)\n/g), ([, version, prose = '']) => ({
      version: Number(version),
      text: prose,
    }));
  }

  stats(options?: CallOptions): Promise<TypesFor<R>['statistics']> {
    return this.read('stats', {}, options);
  }

  examine(combatantId: string, { version, signal }: AtVersion = {}): Promise<TypesFor<R>['examination']> {
    return this.transport.get(this.path('combatants', combatantId), { version }, { signal });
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
    return (await this.read<{ zones: NamedZone[] }>('zones', filter, options)).zones;
  }

  verify(options?: CallOptions): Promise<Verification> {
    return this.read('verification', {}, options);
  }

  receipt(options?: CallOptions): Promise<Receipt> {
    return this.read('receipt', {}, options);
  }

  export(options?: CallOptions): Promise<BattleExport<R>> {
    return this.read('export', {}, options);
  }

  /** A practice battle that goes on from the end of a version's command, with fresh dice. */
  fork(
    from: { readonly version: number; readonly seed?: string; readonly rulesVersion?: number },
    options?: WriteOptions,
  ): Promise<CreatedBattle<R>> {
    return this.transport.write(this.path('forks'), from, options);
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

  private path(...rest: string[]): string[] {
    return ['battles', this.id, ...rest];
  }
}
