import { openingIn } from '../replay/battle';
import { reenact } from '../replay/reenact';
import { evolve, isLifecycleEvent } from '../rules';
import type { BattleState, DieListener, Envelope, Ruleset } from '../rules';
import { BalanceCounter, countOnce } from './balance-counter';
import { addCount, addCounts } from './counts';
import type { Counts } from './counts';
import { countDie } from './dice-report';

/** What some of a battle's events add to the reports. */
export interface ReportCounts {
  readonly dice: Counts;
  /** Of each stored character's own rolls. A list, since an import may give one any id. */
  readonly characters: [characterId: string, dice: Counts][];
  /** Empty until the battle has ended. */
  balance: Counts;
}

export interface BattleCounts {
  readonly hasEnded: boolean;
  /** Of the events that were played in this battle. */
  readonly own: ReportCounts;
  /** With those from a fork's parent or an import too. Absent when there are none. */
  readonly whole?: ReportCounts;
}

/** Counts one battle for the reports across battles, from its whole log, in order. */
export class BattleCounter {
  private readonly state: BattleState;
  private readonly balance = new BalanceCounter();
  /** Kept only where the events do not tell of their dice. */
  private readonly log: Envelope[];
  private own = emptyCounts();
  private inherited: ReportCounts | undefined;
  private isAborted = false;

  constructor(
    private readonly ruleset: Ruleset,
    private readonly content: unknown,
    first: Envelope,
  ) {
    const { setup } = openingIn(first);
    this.state = ruleset.initialState(setup);
    this.log = [first];
    this.balance.counts = this.own.balance;
    for (const [index, { id: teamId }] of setup.teams.entries()) {
      this.balance.fighter({ teamId, kind: 'seat', id: String(index + 1) });
    }
  }

  /** Takes each event after the first. What follows the end counts for nothing. */
  push(envelope: Envelope): void {
    const { ruleset, state, content, balance } = this;
    if (state.status === 'ended') return;
    evolve(ruleset, state, envelope);
    if (!ruleset.diceIn) this.log.push(envelope);
    if (!isLifecycleEvent(envelope)) {
      ruleset.diceIn?.(envelope, this.countDie);
      if (ruleset.count) ruleset.count(balance, envelope, state, content);
      else balance.use('event', envelope.type);
    } else if (envelope.type === 'BattleForked') this.passOn();
    else if (envelope.type === 'BattleEnded') this.isAborted = envelope.command?.body.type === 'abort';
  }

  /** It may have to play the battle again, so it pauses after each command. */
  *finish({ isImport }: { isImport: boolean }): Generator<void, BattleCounts> {
    const { ruleset, content, state, log } = this;
    const hasEnded = state.status === 'ended';
    if (hasEnded && !ruleset.diceIn) {
      for (const { refusal } of reenact({ ruleset, content, onRoll: this.countDie }, log)) {
        if (refusal) throw new Error(`the rules refuse a recorded command: ${refusal.detail}`);
        yield;
      }
    }

    const { own, inherited } = this;
    if (hasEnded && !this.isAborted) this.balance.end(state);
    else {
      own.balance = {};
      if (inherited) inherited.balance = {};
      addCount(own.balance, ['aborted'], Number(this.isAborted));
    }
    addCount(own.dice, ['battles']);
    if (!inherited && !isImport) return { hasEnded, own };
    return { hasEnded, own: isImport ? emptyCounts() : own, whole: merged(inherited, own) };
  }

  private readonly countDie: DieListener = (sides, face, rollerId) => {
    const { dice, characters } = this.own;
    countDie(dice, sides, face);
    const characterId = rollerId === undefined ? undefined : this.ruleset.characterOf?.(this.state, rollerId);
    if (characterId !== undefined) countDie(diceOf(characters, characterId), sides, face);
  };

  /** All so far was the parent's. */
  private passOn(): void {
    this.inherited = merged(this.inherited, this.own);
    this.own = emptyCounts();
    this.balance.counts = this.own.balance;
  }
}

function emptyCounts(): ReportCounts {
  return { dice: {}, characters: [], balance: {} };
}

function diceOf(characters: ReportCounts['characters'], characterId: string): Counts {
  const dice = characters.find(([id]) => id === characterId)?.[1];
  if (dice) return dice;
  characters.push([characterId, {}]);
  return diceOf(characters, characterId);
}

/** Two parts of one battle. */
function merged(...parts: readonly (ReportCounts | undefined)[]): ReportCounts {
  const whole = emptyCounts();
  for (const { dice, characters, balance } of parts.filter((part) => part !== undefined)) {
    addCounts(whole.dice, dice);
    addCounts(whole.balance, balance);
    for (const [characterId, own] of characters) addCounts(diceOf(whole.characters, characterId), own);
  }
  countOnce(whole.balance);
  return whole;
}
