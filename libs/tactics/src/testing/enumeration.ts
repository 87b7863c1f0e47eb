import { resolve } from '@skald/engine/testing';
import { tacticsOdds, tacticsOddsSchema } from '../odds/odds';
import { tactics } from '../ruleset';

export const oddsOf = (scene, command) => tacticsOdds(scene.state, scene.content, scene.commandOf(command));

/** Plays the command through `decide` for every face of every die that it rolls. */
export function enumerate(scene, command) {
  const checked = scene.commandOf(command);
  const outcomes = [];
  const faces = [];
  do {
    let rolled = 0;
    const dice = { roll: (sides) => (faces[rolled++] ??= { sides, face: 1 }).face };
    const state = { ...scene.state, combatants: scene.state.combatants.map((one) => ({ ...one })) };
    const { events } = resolve(tactics, { state, content: scene.content, dice }, (resolution) =>
      tactics.decide(resolution, checked),
    );
    outcomes.push({ state, events, probability: faces.reduce((chance, { sides }) => chance / sides, 1) });
    while (faces.length > 0 && ++faces.at(-1).face > faces.at(-1).sides) faces.pop();
  } while (faces.length > 0);
  return outcomes;
}

export function expectAgreement(scene, command, targetIds, indirectIds = []) {
  const before = JSON.stringify(scene.state);
  const odds = tacticsOddsSchema.parse(oddsOf(scene, command));
  expect(JSON.stringify(scene.state)).toBe(before);

  const outcomes = enumerate(scene, command);
  const chanceOf = (holds) =>
    expect.closeTo(
      outcomes.filter(holds).reduce((sum, { probability }) => sum + probability, 0),
      9,
    );
  const enumerated = [...targetIds, ...indirectIds].map((targetId) => {
    const rollsIn = ({ events }) => {
      const firstTrigger = events.findIndex(({ type }) => type === 'TriggerFired');
      return events
        .slice(0, firstTrigger < 0 ? undefined : firstTrigger)
        .filter(({ type, data }) => type === 'AttackRolled' && data.targetId === targetId)
        .map(({ data }) => data);
    };
    const healthIn = ({ state }) => state.combatants.find(({ id }) => id === targetId).health;
    const lostIn = (outcome) => healthIn(scene) - healthIn(outcome);
    const amounts = [...new Set(outcomes.map(lostIn))].sort((a, b) => a - b);
    return {
      targetId,
      ...(indirectIds.includes(targetId) && { indirect: true }),
      hitChance: chanceOf(
        (outcome) => rollsIn(outcome).length === 0 || rollsIn(outcome).some(({ hit }) => hit),
      ),
      criticalChance: chanceOf((outcome) => rollsIn(outcome).some(({ critical }) => critical)),
      defeatChance: chanceOf((outcome) => healthIn(outcome) === 0),
      expectedDamage: expect.closeTo(
        outcomes.reduce((sum, outcome) => sum + lostIn(outcome) * outcome.probability, 0),
        9,
      ),
      damage: amounts.map((amount) => ({
        amount,
        probability: chanceOf((outcome) => lostIn(outcome) === amount),
      })),
    };
  });
  expect(odds.exact).toBe(true);
  expect(odds.targets).toEqual(enumerated);
  return odds;
}
