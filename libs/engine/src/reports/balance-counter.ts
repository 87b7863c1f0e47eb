import { shorten, winnersOf } from '../rules';
import type { BattleState, Counter, Fighter } from '../rules';
import { PARTS_OF_ONE } from './balance-report';
import { addCount, subjectsOf } from './counts';
import type { CountName, Counts } from './counts';

/** So that no game can make a total overflow, or a name too long for an index. */
const MAX_AMOUNT = 1e12;
const MAX_NAME = 200;

/** Takes what a game says of its events. A fork's fighters come from before its own, so they are kept apart. */
export class BalanceCounter implements Counter {
  /** Where what it is told goes. */
  counts: Counts = {};

  /** The teams that fielded each. */
  private readonly fighters = new Map<string, Set<string>>();

  fighter({ teamId, kind, id }: Fighter): void {
    const key = JSON.stringify(nameOf(kind, id));
    this.fighters.set(key, (this.fighters.get(key) ?? new Set<string>()).add(teamId));
  }

  use(kind: string, id: string): void {
    addCount(this.counts, ['uses', ...this.present('used', kind, id)]);
  }

  damage(kind: string, id: string, amount: number): void {
    addCount(this.counts, ['damage', ...this.present('used', kind, id)], Math.round(bounded(amount)));
  }

  loot(
    kind: string,
    id: string,
    { dropped = 0, expected = 0 }: { dropped?: number; expected?: number },
  ): void {
    const name = this.present('looted', kind, id);
    const whole = Math.floor(bounded(expected));
    addCount(this.counts, ['dropped', ...name], Math.round(bounded(dropped)));
    addCount(this.counts, ['expected', ...name], whole);
    addCount(this.counts, ['expectedParts', ...name], Math.round((bounded(expected) - whole) * PARTS_OF_ONE));
  }

  /** Counts the battle itself, and how each fighter did. */
  end(state: BattleState): void {
    const { counts } = this;
    const winners = winnersOf(state);
    const addLength = (...name: CountName): void => {
      addCount(counts, ['rounds', ...name], state.round);
      addCount(counts, ['squares', ...name], state.round ** 2);
    };
    addCount(counts, ['battles']);
    addCount(counts, ['draws'], Number(winners.length === 0));
    addLength();
    for (const [key, teamIds] of this.fighters) {
      const name = JSON.parse(key) as CountName;
      addCount(counts, ['fielded', ...name]);
      addCount(counts, ['teams', ...name], teamIds.size);
      addCount(counts, ['wins', ...name], winners.filter((teamId) => teamIds.has(teamId)).length);
      addLength(...name);
    }
  }

  /** Counts this battle as one that had the thing. */
  private present(measure: 'used' | 'looted', kind: string, id: string): CountName {
    const name = nameOf(kind, id);
    this.counts[JSON.stringify([measure, ...name])] = 1;
    return name;
  }
}

/** A game in plain JavaScript may well give a number. */
function nameOf(kind: unknown, id: unknown): CountName {
  return [kind, id].map((part) => shorten(String(part), MAX_NAME));
}

function bounded(amount: number): number {
  return Math.max(-MAX_AMOUNT, Math.min(amount, MAX_AMOUNT)) || 0;
}

/** For the sum of one battle's parts, each of which may have counted it as one that had a thing. */
export function countOnce(counts: Counts): void {
  for (const measure of ['used', 'looted']) {
    for (const name of subjectsOf(counts, measure)) counts[JSON.stringify([measure, ...name])] = 1;
  }
}
