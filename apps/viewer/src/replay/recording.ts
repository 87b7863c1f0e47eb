import type { BattleEvent, RulesetId, State } from '@skald/client';
import { evolve, isLifecycleEvent } from '@skald/engine/rules';
import type {
  BattleFork,
  BattleOpening,
  BattleStatistics,
  Envelope,
  LifecycleEvent,
  Ruleset,
} from '@skald/engine/rules';

/** Seeking copies one kept state and applies fewer events than this. */
const KEYFRAME_EVERY = 100;

export interface Health {
  readonly id: string;
  readonly health: number;
}

type Rules = Pick<Ruleset, 'rulesVersion' | 'initialState' | 'evolve'> & Partial<Pick<Ruleset, 'statistics'>>;

export interface Recordable<R extends RulesetId> {
  readonly versions: readonly Rules[];
  readonly fightersOf: (state: State<R>) => readonly Health[];
}

export function rulesOf<Version extends Rules>(
  { versions }: { readonly versions: readonly Version[] },
  rulesVersion: number,
): Version | undefined {
  return versions.find((rules) => rules.rulesVersion === rulesVersion);
}

/** A battle's events so far, folded by its own rules, so that any version is at hand without a request. */
export class Recording<R extends RulesetId = RulesetId> {
  /** Version N is at index N − 1, in both. A game whose rules the page lacks has the server's prose, which may be behind. */
  readonly events: BattleEvent<R>[] = [];
  readonly prose: string[] = [];
  /** The versions at which rounds and turns start. */
  readonly rounds: number[] = [];
  readonly turns: number[] = [];
  /** For each fighter, every version at which its health changed. */
  readonly health = new Map<string, { version: number; health: number }[]>();

  /** In a battle with secrets, the version from which every view has the whole state. */
  revealedAt: number | undefined;

  /** Where the command that ended the fight starts. From there on there is nothing left to fork. */
  lastCommandOfFight: number | undefined;
  fork: BattleFork | undefined;

  private lastCommand = 1;
  /** The state at `revealedAt`, where it was too large for its event to hold. */
  private revealed: State<R> | undefined;
  private readonly keyframes: State<R>[] = [];
  private latest: State<R> | undefined;
  private readonly rules: Rules;
  private readonly tally: ReturnType<Ruleset['statistics']> | undefined;

  constructor(
    private readonly game: Recordable<R>,
    rulesVersion: number,
  ) {
    const rules = rulesOf(game, rulesVersion);
    if (!rules) throw new RangeError(`There is no rules version ${rulesVersion}`);
    this.rules = rules;
    this.tally = rules.statistics?.();
  }

  get version(): number {
    return this.events.length;
  }

  get opening(): BattleOpening {
    const first = this.events[0] as Envelope<LifecycleEvent> | undefined;
    if (first?.type !== 'BattleStarted') throw new RangeError('Nothing is recorded');
    return first.data;
  }

  get hasEnded(): boolean {
    return this.latest?.status === 'ended';
  }

  get isPractice(): boolean {
    return this.opening.practice || this.fork !== undefined;
  }

  get hasTimer(): boolean {
    return this.opening.turnTimeoutSeconds !== undefined;
  }

  /** Of the whole battle so far. */
  get statistics(): BattleStatistics | undefined {
    return this.latest && this.tally?.report(this.latest);
  }

  /** `revealed` is for a `StateRevealed` that has no state, without which a view cannot fold what follows. */
  push(event: BattleEvent<R>, revealed?: State<R>): void {
    const { version } = event;
    if (event.type === 'StateRevealed') [this.revealedAt, this.revealed] = [version, revealed];
    if (event.type === 'BattleForked') this.fork = event.data;
    this.noteCommands([event]);
    const { round, turn } = this.latest ?? { round: 0, turn: 0 };
    const state = this.after(event);
    this.latest = state;
    if (!isLifecycleEvent(event)) this.tally?.record(event, state);
    if (this.events.length % KEYFRAME_EVERY === 0) this.keyframes.push(structuredClone(state));
    this.events.push(event);
    if (state.round !== round) this.rounds.push(version);
    if (state.turn !== turn) this.turns.push(version);
    for (const { id, health } of this.game.fightersOf(state)) {
      const changes = this.health.get(id) ?? [];
      if (changes.at(-1)?.health !== health) changes.push({ version, health });
      this.health.set(id, changes);
    }
  }

  /** A view is not shown where the other sides' commands start, so it is told by the whole log. */
  noteCommands(events: readonly Envelope[]): void {
    for (const { version, type, command } of events) {
      if (command) this.lastCommand = version;
      if (type === 'BattleEnded') this.lastCommandOfFight ??= this.lastCommand;
    }
  }

  /** The state just after a version. It is the caller's own copy. */
  stateAt(version: number): State<R> {
    const index = Math.floor((version - 1) / KEYFRAME_EVERY);
    const keyframe = this.keyframes[index];
    if (!keyframe || version > this.version) throw new RangeError(`Version ${version} is not recorded`);
    const state = structuredClone(keyframe);
    for (const event of this.events.slice(index * KEYFRAME_EVERY + 1, version)) {
      this.apply(state, event);
    }
    return state;
  }

  /** What the turn has done up to a version. At a turn's first event, it is still the turn before. */
  turnUpTo(version: number): BattleEvent<R>[] {
    return this.events.slice(this.turnBefore(version) - 1, version);
  }

  turnBefore(version: number): number {
    return this.turns.findLast((start) => start < version) ?? 1;
  }

  turnAfter(version: number): number {
    return this.turns.find((start) => start > version) ?? this.version;
  }

  /** The teams that have made their decision in the latest turn. */
  get decided(): string[] {
    const turn: readonly Envelope[] = this.events.slice(this.turns.at(-1));
    return turn.flatMap(({ type, data }) =>
      type === 'TeamDecided' && 'teamId' in data ? String(data.teamId) : [],
    );
  }

  private apply(state: State<R>, event: BattleEvent<R>): void {
    const isCompleted = this.revealed !== undefined && event.version === this.revealedAt;
    evolve(this.rules, state, isCompleted ? { type: event.type, data: { state: this.revealed } } : event);
  }

  private after(event: BattleEvent<R>): State<R> {
    if (this.latest) {
      this.apply(this.latest, event);
      return this.latest;
    }
    const opening = event as Envelope<LifecycleEvent>;
    if (opening.type !== 'BattleStarted') throw new Error(`A battle cannot start with ${opening.type}`);
    return this.rules.initialState(opening.data.setup) as State<R>;
  }
}
