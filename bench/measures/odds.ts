import type { WargameContent, WargameState } from '@skald/wargame';
import { interleave, milliseconds, rateOf } from '../measure';
import type { Row } from '../measure';
import { engine, planOf, startBattle, wargames } from '../product';

const SAMPLES = 10_000;
const ATTACKER = 'Rifles [10] Q4+ D4+ | 200pts | Relentless\n10x Rifle (48", A3, AP(1), Rending)';
const DEFENDER = 'Brutes [5] Q4+ D3+ | 250pts | Tough(3), Regeneration\n5x Club (A2)';

/** A battle at the moment when the rifles can shoot. */
function position() {
  const plan = planOf({
    ruleset: 'wargame',
    setup: {
      teams: [
        { id: 'a', army: ATTACKER },
        { id: 'b', army: DEFENDER },
      ],
    },
  });
  const { referee } = startBattle(plan, 'odds');
  const state = referee.position.state as WargameState;
  const content = plan.content.compiled as WargameContent;
  for (;;) {
    const shot = wargames.wargame.actions(state, content).actions.find(({ type }) => type === 'shoot');
    if (shot) return { table: { ruleset: plan.ruleset, content }, state, shot };
    referee.playCommand();
  }
}

export async function measureOdds(): Promise<Row[]> {
  const { table, state, shot } = position();
  const means = { exact: 0, sampled: 0 };
  const exact = () => {
    const odds = wargames.wargame.odds!(state, table.content, shot);
    if (odds instanceof engine.Refusal) throw new Error(odds.detail);
    return (means.exact = odds.kills.mean);
  };
  const sampled = () => {
    const dice = new engine.CommittedDice(engine.Seed.fromText('samples'), 'dice', 1, '');
    let kills = 0;
    for (let sample = 0; sample < SAMPLES; sample++) {
      // Only what an attack writes to is copied, so that the sampler is not slowed by its set-up.
      const units = state.units.map((unit) => ({
        ...unit,
        models: unit.models.map((model) => ({ ...model })),
      }));
      const copy = { ...state, units, objectives: [] };
      const emit = (event) => {
        kills += Number(event.type === 'ModelKilled');
        engine.evolve(table.ruleset, copy, event);
      };
      table.ruleset.decide({ state: copy, content: table.content, dice, emit }, shot);
    }
    return (means.sampled = kills / SAMPLES);
  };

  const results = await interleave({
    exact: () => rateOf(() => ({ count: 50, outcome: Array.from({ length: 50 }, exact) })),
    sampled: () => rateOf(() => ({ count: 1, outcome: sampled() })),
  });
  if (Math.abs(means.exact - means.sampled) > 0.05) {
    throw new Error(`The odds and the samples disagree: ${JSON.stringify(means)}`);
  }
  return [
    {
      measure: 'One exact wargame odds answer, 30 attacks',
      value: milliseconds(1000 / results.exact.value),
      against: `10,000 samples: ${milliseconds(1000 / results.sampled.value)}`,
      ratio: results.exact.value / results.sampled.value,
      target: { atLeast: 10 },
      checksum: results.exact.checksum,
    },
  ];
}
