import type { Scenario, SimulatedSetup, Simulation } from '@skald/client';
import { BLANK_TRIAL, changesSince, fightOfArmies, trialOf } from './trial';

const SCENARIOS = [{ id: 'ford', rulebook: 'house' }] as Scenario[];
const simulationOf = (subject: object) => ({ runs: 40, seed: 'a', subject }) as Simulation;
const fightOf = (...names: string[]) => fightOfArmies(names.map((name) => ({ name, list: `${name}'s` })));
const setupOf = (...names: string[]) => fightOf(...names).encounter as SimulatedSetup;

it.each([
  ['River Patrol', 'Räuber – Ost', ['River Patrol', 'Rauber - Ost']],
  ['Wardens', 'Wardens', ['Wardens 1', 'Wardens 2']],
  ['Стража', '衛兵', ['Army 1', 'Army 2']],
])('gives %s and %s ids that a team may have', (first, second, ids) => {
  expect(setupOf(first, second).setup.teams.map(({ id }) => id)).toEqual(ids);
});

it('keeps the names as they are written in the title', () => {
  expect(fightOf('Стража', 'Räuber').title).toBe('Стража vs Räuber');
});

it("fills the form from a simulation, with a scenario's own rulebook as the default", () => {
  expect(trialOf(simulationOf({ scenario: 'ford', rulebook: 'house' }), undefined, SCENARIOS)).toEqual({
    ...BLANK_TRIAL,
    scenario: 'ford',
    runs: '40',
  });
  expect(trialOf(simulationOf({ rulebook: 'house' }), setupOf('A', 'B'), SCENARIOS)).toMatchObject({
    source: 'armies',
    rulebook: 'house',
    first: "A's",
    second: "B's",
  });
});

it('has no form for lists on a table of their own', () => {
  const { ruleset, setup } = setupOf('A', 'B');
  const played = { ruleset, setup: { ...setup, table: { width: 40 } } } as SimulatedSetup;
  expect(trialOf(simulationOf({}), played, SCENARIOS)).toBeUndefined();
});

it.each([
  [{ first: 'a list that is not played', seed: 'a' }, []],
  [{ runs: '9', seed: 'b' }, ['runs', 'seed']],
  [{ source: 'armies', runs: '9' }, ['fight']],
])('tells what %j changes', (change, changes) => {
  expect(changesSince(BLANK_TRIAL, simulationOf({}), { ...BLANK_TRIAL, ...change })).toEqual(changes);
});
