import type { Matchups, WargameCommand, WargameContent, WargameState } from '@skald/wargame';
import { interleave, milliseconds, rateOf } from '../measure';
import type { Row } from '../measure';
import { engine, GAME, wargames } from '../product';

const SAMPLES = 1000;
const DISTANCE = 10;

// As lists of 2,500 points are: a joined hero, large squads, monsters, and the rules that entangle a melee.
const MARCH = `
Marshal [1] Q3+ D3+ | 110pts | Hero, Tough(3), Fearless, Furious Aura
Pistol (12", A2), Long Sword (A4, AP(1), Rending)
| Joined to:
Wardens [10] Q3+ D3+ | 330pts | Fearless, Versatile Attack
8x Longlock (24", A1, AP(1)), 2x Wick Gun (12", A1, Blast(3), Reliable), 10x Knife (A1)
Levy [20] Q5+ D5+ | 220pts | Hold the Line
20x Musket (24", A1), 20x Knife (A1)
Pikes [10] Q4+ D4+ | 190pts | Sturdy
10x Sling (12", A1), 10x Pike (A1, Counter)
Lancers [5] Q3+ D3+ | 280pts | Fast, Impact(2), Tough(3)
5x Pistol (12", A1), 5x Lance (A2, Thrust)
Marksmen [3] Q4+ D5+ | 150pts | Stealth, Scout
3x Long Rifle (30", A1, AP(1), Reliable, Takedown), 3x Knife (A1)
Ironclads [3] Q3+ D2+ | 260pts | Tough(3), Shielded, Fearless
3x Carbine (18", A2), 3x Maul (A2, AP(2), Deadly(3))
Zealots [10] Q4+ D5+ | 180pts | Devout, No Retreat
10x Pistol (12", A1), 10x Flail (A2)
Mortars [3] Q4+ D4+ | 190pts | Tough(3), Slow
3x Mortar (30", A1, Blast(3), Indirect), 3x Crew (A2)
War Wagon [1] Q4+ D2+ | 290pts | Tough(12), Impact(6), Fast, Fortified
Cannon (36", A2, AP(3), Deadly(6)), 2x Swivel Gun (18", A3, AP(1))
Walker [1] Q3+ D2+ | 300pts | Tough(12), Fear(2), Fearless
Fire Lance (18", A4, Hazardous), Fist (A6, AP(2)), Stomp (A4, AP(1))`;
const MIRE = `
Hag [1] Q4+ D5+ | 90pts | Hero, Tough(3), Regeneration Aura
Hex Stone (12", A2, AP(2)), Claws (A3, Bane)
| Joined to:
Bog Folk [10] Q4+ D5+ | 190pts | Mischievous
10x Dart (12", A1), 10x Spear (A2)
Swarm [20] Q5+ D6+ | 200pts | Hive Bond, Strider
20x Bite (A2)
Trolls [3] Q4+ D4+ | 240pts | Tough(3), Regeneration, Furious
3x Club (A4, AP(1))
Hounds [5] Q4+ D5+ | 130pts | Fast, Predator Fighter
5x Fangs (A3, Rending)
Drowned [10] Q5+ D4+ | 170pts | Plaguebound, Fearless, Slow
10x Rusted Blade (A1, Shred)
Puffballs [5] Q6+ D6+ | 90pts | Self-Destruct(2), No Retreat
5x Tendrils (A1)
Stalkers [3] Q3+ D4+ | 230pts | Tough(3), Changebound, Unpredictable Fighter
6x Talons (A2, AP(1))
Shell Backs [5] Q4+ D2+ | 250pts | Tough(3), Guardian, Counter-Attack
5x Pincers (A2, Crack)
Thorn Beast [1] Q3+ D3+ | 380pts | Tough(12), Fear(2), Retaliate(1), Ravage(6)
Thorns (A6, AP(1)), Stomp (A4, AP(1))
Elder Eel [1] Q3+ D2+ | 530pts | Tough(18), Fear(3), Fearless, Resistance
Maw (A3, AP(4), Deadly(3)), Coils (A8, AP(1))`;

const { wargame } = wargames;
const content = GAME.rulebooks.contentOf('wargame', 'opr-3.5')!.compiled as WargameContent;

/** For each pair, a battle of just those two at the attacker's first activation. */
function positions(): WargameState[] {
  const [attackers, defenders] = [MARCH, MIRE].map(
    (list) => (wargames.importArmy(list, content) as { army }).army.units,
  );
  return attackers.flatMap((attacker) =>
    defenders.map((defender) => {
      const teams = [attacker, defender].map((unit, side) => ({
        id: 'ab'[side],
        army: { units: [{ ...unit, id: 'ab'[side] }] },
      }));
      const setup = wargame.prepare({ teams }, content);
      if (setup instanceof engine.Refusal) throw new Error(setup.detail);
      const state = wargame.initialState(setup);
      const emit = (event) => engine.evolve(wargame, state, event);
      wargame.start({ state, content, dice: diceOf('start'), emit }, setup);
      emit({ type: 'UnitDeployed', data: { unitId: 'a', position: { x: 30, y: 10 }, rules: [] } });
      emit({ type: 'UnitDeployed', data: { unitId: 'b', position: { x: 30, y: 10 + DISTANCE }, rules: [] } });
      emit({ type: 'RoundStarted', data: { round: 1 } });
      emit({ type: 'TurnStarted', data: { teamId: 'a', phase: 'activation' } });
      return state;
    }),
  );
}

const diceOf = (seed: string) => new engine.CommittedDice(engine.Seed.fromText(seed), 'dice', 1, '');

/** The mean wounds that the defender takes from the command, or 0 if it is refused. */
function sample(state: WargameState, command: WargameCommand): number {
  const dice = diceOf('samples');
  let wounds = 0;
  for (let run = 0; run < SAMPLES; run++) {
    // Only what an attack writes to is copied, so that the sampler is not slowed by its set-up.
    const units = state.units.map((unit) => ({
      ...unit,
      spentWeapons: [],
      models: unit.models.map((model) => ({ ...model })),
    }));
    const copy = { ...state, units, objectives: [] };
    const emit = (event) => {
      const { unitId, cause, taken } = event.data;
      // The odds of a shot end before the test that it may cause.
      if (
        event.type === 'WoundsAllocated' &&
        unitId === 'b' &&
        (cause !== 'morale' || command.type === 'charge')
      ) {
        wounds += taken;
      }
      engine.evolve(wargame, copy, event);
    };
    if (wargame.decide({ state: copy, content, dice, emit }, command)) return 0;
  }
  return wounds / SAMPLES;
}

export async function measureMatchups(): Promise<Row[]> {
  const states = positions();
  const totals = { exact: 0, sampled: 0 };
  const exact = () => {
    const { matchups } = wargames.wargameMatchups(
      { attackers: MARCH, defenders: MIRE, distance: DISTANCE },
      content,
    ) as Matchups;
    return (totals.exact = matchups.reduce(
      (sum, { shooting, charge }) => sum + shooting.wounds.mean + (charge.possible ? charge.wounds.mean : 0),
      0,
    ));
  };
  const sampled = () =>
    (totals.sampled = states.reduce(
      (sum, state) =>
        sum +
        sample(state, { type: 'shoot', unitId: 'a', targetId: 'b', versatile: 'hit' }) +
        // With its path and its choice given, the sampler spends no time on finding either.
        sample(state, {
          type: 'charge',
          unitId: 'a',
          targetId: 'b',
          versatile: 'hit',
          path: [{ x: 30, y: 8.8 + DISTANCE }],
        }),
      0,
    ));

  const results = await interleave({
    exact: () => rateOf(() => ({ count: 3, outcome: Array.from({ length: 3 }, exact) })),
    sampled: () => rateOf(() => ({ count: 1, outcome: sampled() })),
  });
  if (Math.abs(totals.exact / totals.sampled - 1) > 0.02) {
    throw new Error(`The matchups and the samples disagree: ${JSON.stringify(totals)}`);
  }
  return [
    {
      measure: 'Matchups of two lists of ten units, under `opr-3.5`',
      value: milliseconds(1000 / results.exact.value),
      against: `1,000 samples of each shot and charge: ${milliseconds(1000 / results.sampled.value)}`,
      ratio: results.exact.value / results.sampled.value,
      target: { atLeast: 10 },
      checksum: results.exact.checksum,
    },
    refusalOfTooMuch(1000 / results.exact.value),
  ];
}

/** Sixty hordes a side, each of which hits back for every wound. */
function refusalOfTooMuch(answerMs: number): Row {
  const hordes =
    '60x Horde [50] Q4+ D4+ | 900pts | Tough(3), Retaliate(1)\n50x Pike (A2, Counter), 50x Axe (A2)';
  const started = performance.now();
  const reply = wargames.wargameMatchups({ attackers: hordes, defenders: hordes }, content);
  const ms = performance.now() - started;
  if (!(reply instanceof engine.Refusal) || reply.code !== 'odds-too-large') {
    throw new Error('The hordes were not refused as too large');
  }
  return {
    measure: 'Refusing matchups that are too large',
    value: milliseconds(ms),
    against: `The answer above: ${milliseconds(answerMs)}`,
  };
}
