import { DICE_ALGORITHM } from '../dice/committed-dice';
import type { Seed } from '../dice/seed';
import { seal } from '../log/chain';
import type { ChainHead } from '../log/chain';
import { Referee } from '../play/referee';
import { advance, openBattle, openingIn } from '../replay/battle';
import type { Battle } from '../replay/battle';
import type { Rulesets } from '../replay/rulesets';
import {
  abortSchema,
  checkShape,
  formatPath,
  isLifecycleEvent,
  lifecycleEventSchema,
  NO_HASH,
  plural,
  Refusal,
  summariseProblems,
} from '../rules';
import type { CommandRecord, DomainEvent, Envelope, Ruleset } from '../rules';
import { firstDifference } from './first-difference';
import type { ForkMark } from './landmarks';
import { failed, passed } from './verification';
import type { Check, Fault } from './verification';

export interface Rerun {
  readonly rulesets: Rulesets;
  readonly content: unknown;
  readonly seed: Seed;
  /** While the seed is secret, a fault must not say what the dice would have rolled. */
  readonly isSeedPublic: boolean;
  readonly fork: ForkMark | undefined;
}

/** Runs every recorded command through the rules again, and compares what they cause with the log. */
export class ReExecution {
  private ruleset: Ruleset | undefined;
  private referee: Referee | undefined;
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
      const detail =
        version <= (this.rerun.fork?.version ?? 0) ? this.inherit(envelope) : this.compare(envelope);
      if (detail !== undefined) this.fault = { version, detail: `event ${version} ${detail}` };
    } catch (error) {
      // The log is not trusted, so it may hold things that the rules never expected to meet.
      const cause = error instanceof Error ? error.message : String(error);
      this.fault = { version, detail: `event ${version} cannot be played: ${cause}` };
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
      `re-executing ${plural(this.commands, 'command')} gives the recorded events up to version ${this.version}${scope}`,
    );
  }

  private compare(envelope: Envelope): string | undefined {
    const isFirstOfCommand = this.matched === this.expected.length;
    if (isFirstOfCommand !== (envelope.command !== undefined)) {
      return isFirstOfCommand
        ? 'is not caused by any command'
        : 'starts a command before the last one has all its events';
    }
    if (envelope.command) {
      const events = this.referee ? this.execute(this.referee, envelope.command) : this.start(envelope);
      if (events instanceof Refusal) return `has a command that the rules refuse: ${events.detail}`;
      [this.expected, this.matched] = [events, 0];
      this.commands += 1;
    }

    const expected = this.expected[this.matched++];
    const isSameType = envelope.type === expected?.type;
    const difference = isSameType
      ? firstDifference(envelope.data, expected.data)
      : { path: [], recorded: envelope.type, expected: expected?.type };
    if (!difference) return undefined;
    const field = isSameType ? formatPath(['data', ...difference.path]) : 'type';
    const truth = this.rerun.isSeedPublic ? show(difference.expected) : 'something else';
    return `has ${show(difference.recorded)} as its ${field}, where the rules and the seed give ${truth}`;
  }

  private start(first: Envelope): DomainEvent[] | Refusal {
    const { rulesets, content, seed } = this.rerun;
    const opening = openingIn(first);
    requireKnownDice(opening);
    const ruleset = rulesets.pinnedBy(opening);
    const setup = checkShape(ruleset.schemas.setup, opening.setup);
    if (!setup.ok) return new Refusal('invalid-setup', summariseProblems(setup.problems));
    const { referee, events } = Referee.start({ ruleset, content, seed }, opening);
    [this.ruleset, this.referee] = [ruleset, referee];
    return events;
  }

  private execute(
    referee: Referee,
    { body, sender, teamId, entropy }: CommandRecord,
  ): DomainEvent[] | Refusal {
    const isAbort = body.type === 'abort';
    const shape = checkShape(isAbort || !this.ruleset ? abortSchema : this.ruleset.schemas.command, body);
    if (!shape.ok) return new Refusal('invalid-command', summariseProblems(shape.problems));
    if (isAbort && sender !== 'operator') return new Refusal('forbidden', 'only the operator may abort');
    if (sender === 'team' && this.ruleset?.teamOf(referee.position.state, body) !== teamId) {
      return new Refusal('forbidden', `${String(teamId)} cannot command another team`);
    }
    return referee.execute(body, entropy);
  }

  /** Folds an event of a fork's parent. Sealed under the parent's id, these must give the hash that the fork names. */
  private inherit(envelope: Envelope): string | undefined {
    const { rulesets, content, seed, fork } = this.rerun;
    if (!fork) return undefined;
    const flaw = this.flawInInherited(envelope);
    if (flaw !== undefined) return `is not an event of these rules: ${flaw}`;
    this.inherited ??= {
      battle: openBattle(rulesets, envelope),
      parent: { battleId: fork.data.parentId, version: 0, hash: NO_HASH },
    };
    const { battle, parent } = this.inherited;
    const ruleset = rulesets.pinnedBy(battle);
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
    this.ruleset = ruleset;
    this.referee = new Referee({ ruleset, content, seed }, battle);
    return undefined;
  }

  /** Nothing re-executes an inherited event, so its shape is all that keeps nonsense from whoever reads it later. */
  private flawInInherited(envelope: Envelope): string | undefined {
    const pinned = this.inherited?.battle ?? openingIn(envelope);
    const { schemas } = this.rerun.rulesets.pinnedBy(pinned);
    const shape =
      'setup' in pinned
        ? checkShape(schemas.setup, pinned.setup)
        : checkShape<unknown>(isLifecycleEvent(envelope) ? lifecycleEventSchema : schemas.event, envelope);
    return shape.ok ? undefined : summariseProblems(shape.problems);
  }
}

function requireKnownDice({ diceAlgorithm }: { diceAlgorithm: string }): void {
  if (diceAlgorithm !== DICE_ALGORITHM) throw new Error(`the dice algorithm "${diceAlgorithm}" is not known`);
}

function show(value: unknown): string {
  return value === undefined ? 'nothing' : JSON.stringify(value).slice(0, 80);
}
