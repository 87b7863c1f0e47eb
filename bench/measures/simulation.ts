import { faster, interleave, perSecond, rateOf } from '../measure';
import type { Row } from '../measure';
import { playTwin } from '../peers/twin';
import { playSkirmish } from '../play-skirmish';
import { GAME, loadRulesets, planOf, server } from '../product';

/** Ending a turn takes time on both sides, and counts on neither. */
function movesAndAttacks(play: typeof playSkirmish, fights: number) {
  return rateOf(() => {
    let count = 0;
    const outcome = Array.from({ length: fights }, (_, fight) =>
      play(`fight-${fight}`, ({ type }) => (count += Number(type !== 'end-turn'))),
    );
    return { count, outcome };
  });
}

export async function measureSimulation(): Promise<Row[]> {
  const { skald, twin } = await interleave({
    skald: () => movesAndAttacks(playSkirmish, 1000),
    twin: () => movesAndAttacks(playTwin, 30),
  });
  return [
    faster('Moves and attacks in simulation, one thread', skald, "boardgame.io's headless client", twin, 40),
  ];
}

export async function measureBots(): Promise<Row[]> {
  const rows = [];
  const rulesets = await loadRulesets();
  for (const [id, count] of [
    ['crypt-ambush', 400],
    ['border-clash', 2000],
  ] as const) {
    const { setup, ...plan } = planOf(GAME.scenarios.find((scenario) => scenario.id === id)!);
    const on = (workers: number) => () =>
      rateOf(async () => ({
        count,
        outcome: await server.runSimulation({ ...plan, start: { setup }, seed: 'bench' }, count, {
          count: workers,
          rulesets,
        }),
      }));
    const { one, two } = await interleave({ one: on(1), two: on(2) }, 3);
    if (one.checksum !== two.checksum) throw new Error('The report depends on the number of workers');
    rows.push({
      measure: `Battles of ${id} by the bots: one worker, two`,
      value: `${perSecond(one.value)}, ${perSecond(two.value)}`,
      checksum: one.checksum,
    });
  }
  return rows;
}
