import { shipped } from '../testing/skirmish';
import { importArmy } from './import-army';

const row = (more) => ({
  id: 'w',
  name: 'Wardens',
  size: 4,
  quality: 4,
  defense: 4,
  cost: 80,
  rules: [],
  loadout: [],
  ...more,
});
const read = (...rows) => importArmy({ units: rows.map(row) }, shipped.compiled);
const rulesOf = (...rows) => read(...rows).army.units[0].rules;
const rule = (name, more = {}) => ({ type: 'ArmyBookRule', name, count: 1, ...more });
const buying = (gain, affects?) => ({
  upgrade: { affects: affects && { type: affects } },
  option: { cost: 5, gains: [gain] },
});
const TOUGH = rule('Tough', { rating: 3 });

describe('an upgrade that is a bare rule', () => {
  it('goes to one model each time that it is bought, or to all', () => {
    const one = buying(rule('Stealth'), 'up to');
    const selectedUpgrades = [one, one, buying(rule('Fast'), 'all')];
    expect(rulesOf({ selectedUpgrades })).toEqual(['1x Stealth', '1x Stealth', 'Fast']);
  });

  it('is gone once a later upgrade replaces it', () => {
    const replaced = rule('Stealth', { dependencies: [{ variant: 'replace', count: 1 }] });
    expect(rulesOf({ selectedUpgrades: [buying(replaced)] })).toBeUndefined();
  });

  it('counts once when the loadout has it too', () => {
    const imported = read({ loadout: [TOUGH], selectedUpgrades: [buying(TOUGH)] });
    expect(imported).toMatchObject({ army: { units: [{ rules: ['1x Tough(3)'] }] }, warnings: [] });
  });

  it("counts once when the unit's rules have it too, with a warning if a second would matter", () => {
    const rules = [{ name: 'Tough', rating: '3' }, { name: 'Fast' }];
    expect(read({ rules, selectedUpgrades: [buying(TOUGH, 'all'), buying(rule('Fast'))] })).toMatchObject({
      army: { units: [{ rules: ['Tough(3)', 'Fast'] }] },
      warnings: ['Wardens: Tough(3) is both an upgrade and one of its rules, and counts once'],
    });
  });

  it('adds to what an item holds, which itself counts once', () => {
    const pony = { type: 'ArmyBookItem', name: 'Pony', count: 1, content: [TOUGH] };
    expect(rulesOf({ size: 1, loadout: [pony], selectedUpgrades: [buying(pony), buying(TOUGH)] })).toEqual([
      'Tough(3)',
      'Tough(3)',
    ]);
  });
});

describe('a campaign', () => {
  it('gives traits to the whole unit, once', () => {
    const half = { combined: true, rules: [{ name: 'Fast' }] };
    expect(
      rulesOf(
        { ...half, selectionId: 'a', traits: ['Stealth', 'Fast'] },
        { ...half, joinToUnit: 'a', traits: [{ name: 'Scout' }] },
      ),
    ).toEqual(['Fast', 'Stealth', 'Scout']);
  });

  it.each([
    [4, [], 80],
    [5, [], 85],
    ['14', [], 90],
    [10, [{ name: 'Hero' }], 110],
  ])('prices %j XP with the rules %j at %i', (xp, rules, points) => {
    expect(read({ xp, rules }).points).toBe(points);
  });

  it('refuses XP below 0', () => {
    expect(read({ xp: -5 }).detail).toMatch(/^units\[0\].xp must be at least 0/);
  });
});

it('names each upgrade that has no price for its unit', () => {
  const costs = [{ unitId: 'another', cost: 20 }];
  const options = [{ label: 'Long Gaff', costs }, { cost: 0 }, { gains: [rule('Fast')] }, { costs }];
  expect(read({ selectedUpgrades: options.map((option) => ({ option })) })).toMatchObject({
    points: 80,
    warnings: [
      'Wardens: the upgrade "Long Gaff" at units[0].selectedUpgrades[0] has no price for this unit, and counts as free',
      expect.stringContaining('the upgrade "Fast" at'),
      expect.stringContaining('the upgrade at units[0].selectedUpgrades[3]'),
    ],
  });
});
