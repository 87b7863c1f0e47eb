import { primitives } from '#crypto';
import type { ContentDocument } from '../content/pinned-content';
import { Seed } from '../dice/seed';
import type { SealedEvent } from '../log/chain';
import { SigningKey } from '../log/signature';
import { autoFor, outOfTurn, readCommand } from '../play/admission';
import { legalActions } from '../play/legal-actions';
import { recordCommand, recordOpening } from '../play/record';
import type { Sending } from '../play/record';
import { advance, openBattle } from '../replay/battle';
import type { Battle } from '../replay/battle';
import { awaitedBot } from '../replay/deadlines';
import { logSeenBy, Narration } from '../replay/replay-export';
import { audiencesOf, copyOf, extended, Refusal, suggestName, summariseProblems, waitingFor } from '../rules';
import type { Command, Envelope, Game, LifecycleEvent, Receipt, RulesetTypes } from '../rules';
import { exportHeading } from '../verification/battle-export';
import { prepareEncounter } from './encounter';
import type { Encounter, PreparedEncounter } from './encounter';

export interface StartOptions<T extends RulesetTypes = RulesetTypes> extends Encounter<T> {
  /** The same seed and commands give the same rolls, here and in a practice battle on a server. Random by default. */
  readonly seed?: string;
  /** A UUID. With this and `now`, the hashes repeat too. */
  readonly battleId?: string;
  readonly now?: () => Date;
}

export type BattleEvent<T extends RulesetTypes = RulesetTypes> = Envelope<T['event'] | LifecycleEvent>;

/** As `GET /v1/battles/:id/export` gives it. */
export interface BattleExport<T extends RulesetTypes = RulesetTypes> {
  readonly format: 'skald-battle';
  /** 2 for a battle with secrets. */
  readonly formatVersion: 1 | 2;
  readonly content: ContentDocument;
  readonly events: readonly BattleEvent<T>[];
  readonly receipt?: Receipt;
}

/** A battle as one team, or the spectators, know it. */
export interface LocalView<T extends RulesetTypes = RulesetTypes> {
  readonly view: string;
  readonly state: T['state'];
  readonly events: readonly BattleEvent<T>[];
  /** A line of prose for each event. */
  readonly log: readonly string[];
}

/** A battle that is played in memory, by the same referee as on a server. It is always a practice battle. */
export interface LocalBattle<T extends RulesetTypes = RulesetTypes> {
  /** A copy, which is the caller's own. */
  readonly state: T['state'];
  readonly events: readonly BattleEvent<T>[];
  /** A line of prose for each event. */
  readonly log: readonly string[];
  /** The teams that owe a decision. */
  readonly waitingFor: readonly string[];
  /** Commands that can be sent as they are: every team's, or one's. */
  actions(teamId?: string): readonly T['command'][];
  /** What a team, or `spectators`, has been shown so far. All else here is the whole truth. */
  seenBy(audience: string): LocalView<T>;
  /** Returns the command's events, and those of the bots' turns after it. `auto` lets the bot play this turn. */
  send(
    command: T['command'] | { readonly type: 'auto'; readonly teamId?: string } | { readonly type: 'abort' },
  ): BattleEvent<T>[] | Refusal;
  export(): BattleExport<T>;
}

/** Starts a battle with no server, and plays it up to the first turn of a client. */
export function startBattle<T extends RulesetTypes>(
  game: Game<T>,
  options: StartOptions<T> = {},
): LocalBattle<T> {
  const battle: unknown = new InMemoryBattle(prepareEncounter(game, options), options);
  return battle as LocalBattle<T>;
}

class InMemoryBattle implements LocalBattle {
  readonly events: Envelope[] = [];
  private readonly seed: Seed;
  /** Whoever runs the battle has this key, so its signature vouches for nothing. The format needs one. */
  private readonly key: SigningKey;
  private readonly now: () => Date;
  /** What the log folds to. Commands are played on it in place, as on a server. */
  private battle: Battle;
  /** It starts, and catches up, only when the prose is asked for. */
  private narration: Narration | undefined;

  constructor(
    private readonly encounter: PreparedEncounter,
    { seed = randomHex(), battleId = uuidOf(randomHex()), now = () => new Date() }: StartOptions,
  ) {
    this.seed = Seed.fromText(seed);
    this.key = new SigningKey(Seed.fromText(`signing-key:${seed}`).reveal());
    this.now = now;
    const { ruleset, content, setup } = encounter;
    const plan = { ruleset, content, setup, seed: this.seed, practice: true };
    const { battle, sealed } = recordOpening(plan, battleId, this.from('operator'), this.key);
    this.battle = battle;
    this.takeIn(sealed);
    this.playBots();
  }

  get state(): Battle['state'] {
    return copyOf(this.battle.state);
  }

  get log(): readonly string[] {
    const { encounter, events } = this;
    const narration = (this.narration ??= new Narration(
      encounter.ruleset,
      encounter.content.compiled,
      events[0] as Envelope,
    ));
    for (const envelope of events.slice(narration.battle.version)) narration.push(envelope);
    return narration.log;
  }

  get waitingFor(): readonly string[] {
    return [...waitingFor(this.battle.state)];
  }

  actions(teamId?: string): readonly Command[] {
    const { ruleset, content } = this.encounter;
    const battle = copyOf(this.battle);
    const teamIds = battle.teams.map(({ id }) => id);
    const { actions } = legalActions(ruleset, content.compiled, battle, teamIds);
    return actions.filter(
      (action) => teamId === undefined || ruleset.teamOf(battle.state, action) === teamId,
    );
  }

  seenBy(view: string): LocalView {
    const { ruleset, content } = this.encounter;
    const audiences = audiencesOf(this.battle.teams);
    if (!audiences.includes(view)) {
      throw new RangeError(`There is no team "${view}"${suggestName(view, audiences)}`);
    }
    const events = copyOf(logSeenBy(ruleset, this.events, view));
    const narration = new Narration(ruleset, content.compiled, events[0] as Envelope);
    for (const envelope of events.slice(1)) narration.push(envelope);
    return { view, state: narration.battle.state, events, log: narration.log };
  }

  send(body: Command): Envelope[] | Refusal {
    const { ruleset } = this.encounter;
    const shape = readCommand(ruleset, body);
    if (!shape.ok) return new Refusal('invalid-request', summariseProblems(shape.problems));
    const before = this.events.length;
    const sent = this.from('operator');
    const sending = body.type === 'auto' ? extended(sent, { auto: true as const }) : sent;
    const refusal = outOfTurn(ruleset, this.battle, shape.value) ?? this.play(shape.value, sending);
    if (refusal) return refusal;
    this.playBots();
    return this.events.slice(before);
  }

  export(): BattleExport {
    const receipt = this.events.at(-1)?.signature ? {} : { receipt: this.key.receipt(this.battle) };
    return copyOf({
      ...exportHeading(this.battle),
      content: this.encounter.content.document,
      events: this.events,
      ...receipt,
    });
  }

  private playBots(): void {
    for (let teamId = awaitedBot(this.battle); teamId !== undefined; teamId = awaitedBot(this.battle)) {
      this.play(autoFor(teamId), this.from('bot'));
    }
  }

  private play(command: Command, sending: Sending): Refusal | undefined {
    const { ruleset, content } = this.encounter;
    const context = { ruleset, content: content.compiled, seed: this.seed };
    try {
      const sealed = recordCommand(context, this.battle, command, sending, this.key);
      if (sealed instanceof Refusal) return sealed;
      this.takeIn(sealed);
      return undefined;
    } catch (error) {
      // A rule that fails may have got half way.
      this.battle = this.folded();
      throw error;
    }
  }

  private takeIn(sealed: readonly SealedEvent[]): void {
    for (const { text } of sealed) this.events.push(JSON.parse(text) as Envelope);
  }

  private folded(): Battle {
    const { ruleset } = this.encounter;
    const battle = openBattle(ruleset, this.events[0] as Envelope);
    for (const envelope of this.events.slice(1)) advance(ruleset, battle, envelope);
    return battle;
  }

  private from(sender: Sending['sender']): Sending {
    return { sender, at: this.now().toISOString() };
  }
}

export function randomHex(): string {
  return primitives.toHex(crypto.getRandomValues(new Uint8Array(16)));
}

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
function uuidOf(hex: string): string {
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12})/, '$1-$2-4$3-8$4-$5');
}
