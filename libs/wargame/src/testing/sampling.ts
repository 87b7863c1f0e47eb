import { CommittedDice, Seed } from '@skald/engine';
import { resolve } from '@skald/engine/testing';
import type { WargameCommand } from '../battle/commands';
import type { WargameEvent } from '../battle/events';
import { wargame } from '../wargame';
import { Outcome } from './skirmish';
import type { Skirmish } from './skirmish';

const SAMPLES = 500;

/** Plays the command many times through `decide`, each time on a copy of the battle. */
export function samplesOf({ state, content }: Skirmish, command: WargameCommand) {
  const dice = new CommittedDice(Seed.fromText('odds'), 'dice', 1, '');
  return Array.from({ length: SAMPLES }, () => {
    const copy = {
      ...state,
      objectives: [],
      units: state.units.map((unit) => ({
        ...unit,
        spentWeapons: [...unit.spentWeapons],
        models: unit.models.map((model) => ({ ...model })),
      })),
    };
    const { events } = resolve(wargame, { state: copy, content, dice }, (play) =>
      wargame.decide(play, command),
    );
    return new Outcome(events as WargameEvent[]);
  });
}

/** Holds how often something happened to what its chance allows. What has none, or is certain, allows no exception. */
export function expectShare(happened: readonly boolean[], chance: number) {
  const times = happened.filter(Boolean).length;
  const deviation = Math.sqrt(happened.length * chance * Math.max(0, 1 - chance));
  expect(Math.abs(times - happened.length * chance)).toBeLessThanOrEqual(
    deviation < 1e-5 ? 1e-6 : 4 * deviation + 2,
  );
}

export function expectDistribution(counts: readonly number[], { distribution }: { distribution: number[] }) {
  expect(distribution.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 12);
  for (const count of new Set(counts)) expect(distribution[count]).toBeGreaterThan(0);
  let chance = 0;
  distribution.forEach((each, most) => {
    chance += each;
    expectShare(
      counts.map((count) => count <= most),
      chance,
    );
  });
}
