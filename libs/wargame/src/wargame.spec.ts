import { playRandomFight, Refusal } from '@skald/engine';
import { shippedContent, shippedScenarios } from '@skald/engine/testing';
import fc from 'fast-check';
import { profilesOf, writtenRulesOf } from './armies/army';
import { arbitraryCoreFile, arbitraryRulesFile, MADE_UP } from './testing/arbitrary-rules';
import { botGame } from './testing/bot-game';
import { blade, gun, requestOf, shipped } from './testing/skirmish';
import { wargame } from './wargame';

const scenarios = shippedScenarios(wargame);
const borderClash = wargame.schemas.setupRequest.parse(
  scenarios.find(({ id }) => id === 'border-clash').setup,
);

describe.each(scenarios)('the scenario $id', ({ setup }) => {
  it.each(['one', 'two', 'three'])('conforms to the kernel with the seed %s', (seed) => {
    expect(playRandomFight({ ruleset: wargame, content: shipped, setup, seed }).state.closed).toBe(true);
  });
});

describe('border-clash', () => {
  it('uses every shipped rule', () => {
    const written = borderClash.teams.flatMap(({ army }) => [
      ...army.units.flatMap(profilesOf).flatMap(writtenRulesOf),
      ...(army.factionRules ?? []),
    ]);
    const used = new Set(shipped.compiled.rulebook.findAll(written).map(({ rule }) => rule.name));
    expect([...used].sort()).toEqual(shipped.document.definitions.rules.map(({ name }) => name).sort());
  });

  it('plays the same whoever controls the teams', () => {
    const teams = borderClash.teams.map((team) => ({
      ...team,
      controller: team.controller === 'bot' ? 'client' : 'bot',
    }));
    expect(botGame({ ...borderClash, teams }, 'a').events).toEqual(botGame(borderClash, 'a').events);
  });

  it('reads as prose with every die and rule, and has statistics that add up', () => {
    const tally = wargame.statistics();
    let [dice, wounds] = [0, 0];
    const { state } = botGame(borderClash, 'b', shipped, (event, now) => {
      if (event.type.startsWith('Battle')) return;
      tally.record(event, now);
      const line = wargame.describe(now, shipped.compiled, event);
      const json = JSON.stringify(event.data);
      for (const [, rule] of json.matchAll(/"(?:rule|source)":"([^"]+)"/g)) expect(line).toContain(rule);
      for (const [, list, one] of json.matchAll(/"(?:rolls|rerolled)":\[([\d,]+)\]|"roll":(\d)/g)) {
        const faces = (list ?? one).split(',');
        expect(line).toContain(`[${faces.join(' ')}]`);
        if (event.type !== 'RollOffWon') dice += faces.length;
      }
      if (event.type === 'WoundsAllocated') wounds += event.data.taken;
    });
    const { combatants } = tally.report(state);
    expect(combatants.reduce((sum, unit) => sum + (unit.dice[0]?.count ?? 0), 0)).toBe(dice);
    expect(combatants.reduce((sum, unit) => sum + unit.damageTaken.total, 0)).toBe(wounds);
    expect(state.round).toBe(4);
  });
});

it('ends every game, within the budget of events, whatever rules and switches content makes up', () => {
  const rules = fc
    .subarray(MADE_UP, { minLength: 1, maxLength: 2 })
    .map((names) => names.map((name) => `${name}(2)`));
  const troop = fc
    .tuple(rules, rules)
    .map(([own, armed]) => ({ size: 3, rules: own, weapons: [gun(...armed), blade(...armed)] }));
  const army = fc.array(troop, { minLength: 1, maxLength: 2 });
  const terrain = [{ x: 5, y: 14, width: 10, height: 2, dangerous: true, difficult: true, cover: true }];
  let played = 0;
  fc.assert(
    fc.property(arbitraryRulesFile(), arbitraryCoreFile(), army, army, (file, core, red, blue) => {
      const content = shippedContent(wargame, { ...file, ...core });
      const setup = requestOf({ red, blue, rounds: 3, table: { width: 30, height: 30, terrain } });
      const prepared = wargame.prepare(setup, content.compiled);
      if (prepared instanceof Refusal) return prepared.code === 'attack-too-large';
      played += 1;
      return playRandomFight({ ruleset: wargame, content, setup, seed: 'made up', maxCommands: 300 }).state
        .closed;
    }),
    { numRuns: 18 },
  );
  expect(played).toBeGreaterThan(12);
});

it.each(scenarios)('has no unknown rule in $id under the default rulebook', ({ setup }) => {
  const request = wargame.schemas.setupRequest.parse({ ...setup, ignoreUnknownRules: false });
  expect(wargame.prepare(request, shipped.compiled)).not.toBeInstanceOf(Refusal);
});
