import type { Battle } from '@skald/engine';
import { LRUCache } from 'lru-cache';

/** What a task may take of the main thread, on average. */
const CHEAP_MS = 5;
/** How far one run moves an average. It takes one of 80 ms to tip it, which is more than cold code or a collection costs. */
const WEIGHT = 1 / 16;
/** In characters of JSON, some 30 combatants. A larger battle is not tried on the main thread at all. */
const SMALL_STATE = 32 * 1024;

/** A task is `suspect` in a battle where only its ruleset's record speaks against it. */
export type Cost = 'cheap' | 'suspect' | 'costly';

/**
 * Learns which battles a task is slow in. In most it takes less than a trip to another thread would. A battle that has
 * proved slow stays so, and a new one is taken to be like the last few of its ruleset.
 */
export class TaskCosts {
  private readonly ofBattle = new LRUCache<string, number>({ max: 20_000 });
  private readonly ofRuleset = new Map<string, number>();

  of(task: string, battle: Battle): Cost {
    if (this.averageIn(task, battle) > CHEAP_MS) return 'costly';
    return (this.ofRuleset.get(`${task} ${battle.ruleset}`) ?? 0) > CHEAP_MS ? 'suspect' : 'cheap';
  }

  note(task: string, battle: Battle, ms: number): void {
    const average = this.averageIn(task, battle);
    // One slow battle must not go on counting against all the others.
    if (average > CHEAP_MS) return;
    const key = `${task} ${battle.ruleset}`;
    this.ofBattle.set(`${task} ${battle.battleId}`, moved(average, ms));
    this.ofRuleset.set(key, moved(this.ofRuleset.get(key) ?? 0, ms));
  }

  private averageIn(task: string, { battleId, state }: Battle): number {
    const key = `${task} ${battleId}`;
    const average = this.ofBattle.get(key) ?? (JSON.stringify(state).length > SMALL_STATE ? Infinity : 0);
    this.ofBattle.set(key, average);
    return average;
  }
}

function moved(average: number, ms: number): number {
  return average + (ms - average) * WEIGHT;
}
