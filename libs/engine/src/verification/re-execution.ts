import { DICE_ALGORITHM } from '../dice/committed-dice';
import type { Seed } from '../dice/seed';
import { seal } from '../log/chain';
import type { ChainHead } from '../log/chain';
import { firstDifference } from '../log/first-difference';
import type { Difference } from '../log/first-difference';
import { Referee } from '../play/referee';
import { advance, battleOf, moveTo, openBattle, openingIn } from '../replay/battle';
import type { Battle } from '../replay/battle';
import type { Rulesets } from '../replay/rulesets';
import {
  abortSchema,
  battleStateSchema,
  formatPath,
  NO_HASH,
  plural,
  problemsIn,
  Refusal,
  summariseProblems,
} from '../rules';
import type { CommandRecord, DomainEvent, Envelope, Ruleset } from '../rules';
import { flawInShape } from './event-shape';
import type { ForkMark } from './lifecycle-index';
import { flawInSender } from './senders';
import { failed, passed } from './verification';
import type { Check, Fault } from './verification';

export interface Rerun {
  readonly rulesets: Rulesets;
  readonly content: unknown;
  readonly seed: Seed;
  /** While the seed is secret, a fault must not say what the dice would have rolled. */
  readonly isSeedPublic: boolean;
  /** Nor may it say anything of a battle with secrets, to a reader who is not shown them all. */
  readonly isDiscreet: boolean;
  readonly fork: ForkMark | undefined;
}

interface Playing {
  readonly ruleset: Ruleset;
  readonly battle: Battle;
  readonly referee: Referee;
}

/** Runs every recorded command through the rules again, and compares what they cause with the log. */
export class ReExecution {
  private playing: Playing | undefined;
  /** What the last command caused, and how much of it the log has shown so far. */
  private expected: readonly DomainEvent[] = [];
  private matched = 0;
  private commands = 0;
  private version = 0;
  private inherited: { battle: Battle; parent: ChainHead } | undefined;
  private fault: Fault | undefined;

  constructor(private readonly rerun: Rerun) {}

  push(envelope: Envelope): void {
    if (this.fault) return;
    const { version } = envelope;
    this.version = version;
    try {
      let detail =
        version <= (this.rerun.fork?.version ?? 0) ? this.inherit(envelope) : this.compare(envelope);
      detail ??= this.flawInSalt(envelope);
      if (detail !== undefined) this.fail(version, detail);
    } catch (error) {
      // The log is not trusted, so it may hold things that the rules never expected to meet.
      const cause = error instanceof Error ? error.message : String(error);
      this.fail(version, `cannot be played: ${cause}`);
    }
  }

  result(isLogWhole: boolean): Check {
    if (this.fault) return failed('re-execution', this.fault);
    const missing = this.expected[this.matched];
    if (missing && isLogWhole) {
      const version = this.version + 1;
      return failed('re-execution', {
        version,
        detail: `event ${version} is missing: the last command causes more events`,
      });
    }
    const { fork } = this.rerun;
    const scope = fork
      ? `; the ${fork.version - 1} events inherited from ${fork.data.parentId} were folded, not re-executed`
      : '';
    return passed(
      're-execution',
      `re-executing ${this.isGuarded ? 'every command' : plural(this.commands, 'command')} gives the recorded events up to version ${this.version}${scope}`,
    );
  }

  /** Any token may ask a server to verify, and the particulars could tell of what is hidden. */
  private get isGuarded(): boolean {
    return this.rerun.isDiscreet && (this.playing ?? this.inherited)?.battle.hasSecrets === true;
  }

  private fail(version: number, detail: string): void {
    this.fault = {
      version,
      detail: `event ${version} ${this.isGuarded ? 'is not what the rules give' : detail}`,
    };
  }

  /** A fork's inherited envelopes have their parent's salts, which only the parent's hash vouches for. */
  private flawInSalt({ version, salt }: Envelope): string | undefined {
    const isRight = !this.playing?.battle.hasSecrets || salt === this.rerun.seed.saltOf(version);
    return isRight ? undefined : 'does not have the salt that the seed gives';
  }

  private compare(envelope: Envelope): string | undefined {
    const isFirstOfCommand = this.matched === this.expected.length;
    if (isFirstOfCommand !== (envelope.command !== undefined)) {
      return isFirstOfCommand
        ? 'is not caused by any command'
        : 'starts a command before the last one has all its events';
    }
    if (envelope.command) {
      const events = this.playing
        ? this.execute(this.playing, envelope, envelope.command)
        : this.start(envelope);
      if (typeof events === 'string') return events;
      [this.expected, this.matched] = [events, 0];
      this.commands += 1;
    }

    const expected = this.expected[this.matched++];
    const isSameType = envelope.type === expected?.type;
    const difference = isSameType
      ? differenceOf(envelope, expected)
      : { path: [], recorded: envelope.type, expected: expected?.type };
    if (!difference) return undefined;
    const field = isSameType ? formatPath(['data', ...difference.path]) : 'type';
    const truth = this.rerun.isSeedPublic ? show(difference.expected) : 'something else';
    return `has ${show(difference.recorded)} as its ${field}, where the rules and the seed give ${truth}`;
  }

  /** The events that the opening causes, or what is wrong with it. */
  private start(first: Envelope): DomainEvent[] | string {
    const { rulesets, content, seed } = this.rerun;
    const opening = openingIn(first);
    requireKnownDice(opening);
    const ruleset = rulesets.pinnedBy(opening);
    const flaw = flawInShape(ruleset, first);
    if (flaw !== undefined) return refused(flaw);
    const { referee, events } = Referee.start({ ruleset, content, seed, isRehearsal: true }, opening);
    const { battle } = this.playOn(ruleset, battleOf(first, opening, referee.position));
    return flawInSender(ruleset, battle, first) ?? events;
  }

  private playOn(ruleset: Ruleset, battle: Battle): Playing {
    const { content, seed } = this.rerun;
    return (this.playing = {
      ruleset,
      battle,
      referee: new Referee({ ruleset, content, seed, isRehearsal: true }, battle),
    });
  }

  private execute(
    { ruleset, battle, referee }: Playing,
    envelope: Envelope,
    { body, entropy }: CommandRecord,
  ): DomainEvent[] | string {
    const problems = problemsIn(body.type === 'abort' ? abortSchema : ruleset.schemas.command, body);
    if (problems) return refused(summariseProblems(problems));
    const flaw = flawInSender(ruleset, battle, envelope);
    if (flaw !== undefined) return flaw;
    const { turn } = battle.state;
    const events = referee.execute(body, entropy);
    moveTo(battle, turn, { version: battle.version, hash: envelope.hash, at: envelope.at });
    return events instanceof Refusal ? refused(events.detail) : events;
  }

  /** Folds an event of a fork's parent. Sealed under the parent's id, these must give the hash that the fork names. */
  private inherit(envelope: Envelope): string | undefined {
    const { rulesets, fork } = this.rerun;
    if (!fork) return undefined;
    const ruleset = rulesets.pinnedBy(this.inherited?.battle ?? openingIn(envelope));
    const flaw = flawInShape(ruleset, envelope);
    if (flaw !== undefined) return `is not an event of these rules: ${flaw}`;
    this.inherited ??= {
      battle: openBattle(ruleset, envelope),
      parent: { battleId: fork.data.parentId, version: 0, hash: NO_HASH },
    };
    const { battle, parent } = this.inherited;
    const falseSender = flawInSender(ruleset, battle, envelope);
    if (falseSender !== undefined) return falseSender;
    if (envelope.version > 1) advance(ruleset, battle, envelope);
    if (envelope.version < fork.version) {
      this.inherited.parent = seal(parent, envelope);
      return undefined;
    }
    if (parent.battleId === envelope.battleId) return 'names this same battle as its parent';
    if (parent.version !== fork.data.parentVersion || parent.hash !== fork.data.parentHash) {
      return "names a parent's version and hash that the inherited events do not give";
    }
    requireKnownDice(fork.data);
    this.playOn(ruleset, battle);
    return undefined;
  }
}

/** A state may gain fields in a later release, so all that is asked of `StateRevealed` is that what it holds is true. */
function differenceOf(recorded: DomainEvent, expected: DomainEvent): Difference | undefined {
  const holdsState =
    recorded.type === 'StateRevealed' &&
    battleStateSchema.safeParse(Reflect.get(recorded.data, 'state')).success;
  if (!holdsState) return firstDifference(recorded.data, expected.data);
  const reversed = firstDifference(expected.data, recorded.data, { mayHaveMore: true });
  return reversed && { path: reversed.path, recorded: reversed.expected, expected: reversed.recorded };
}

function refused(cause: string): string {
  return `has a command that the rules refuse: ${cause}`;
}

function requireKnownDice({ diceAlgorithm }: { diceAlgorithm: string }): void {
  if (diceAlgorithm !== DICE_ALGORITHM) throw new Error(`the dice algorithm "${diceAlgorithm}" is not known`);
}

function show(value: unknown): string {
  return value === undefined ? 'nothing' : JSON.stringify(value).slice(0, 80);
}
