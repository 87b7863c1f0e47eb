import { TACTICS_LIMITS } from '../limits';
import {
  ability,
  concede,
  damage,
  endTurn,
  event,
  filesOf,
  monsterEntry,
  opened,
  status,
  useAbility,
  zoneEntry,
} from '../testing';
import { StagedBattle } from '../testing/staged-battle';
import type { Append } from '../testing/staged-battle';

const MIB = 2 ** 20;
/** What a store takes at once. */
const APPEND = 8 * MIB;
/** The cut, and what still follows it: zones entered and left, experience, the next turn. */
const COMMAND = 1.5 * MIB;
const auto = { type: 'auto' };

const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
/** JSON takes two bytes for each quote. */
const longest = (stem: string, index = 0) => `${stem}${index}`.padEnd(128, '"');
const MOST_DICE = times(100, () => '1d1000').join('+');
const name = 'Name';
const count = ({ events }: Pick<Append, 'events'>, type: string) =>
  events.filter((one) => one.type === type).length;

/** It ticks twice and is a factor of all damage, which it brings to nothing, so that its bearer lasts. */
const heavyStatus = (id: string) => ({
  id,
  name,
  category: 'debuff',
  duration: 1000,
  damagePerTurn: MOST_DICE,
  healingPerTurn: MOST_DICE,
  damageType: longest('type'),
  damageDealtMultiplier: 99.999,
  damageTakenMultiplier: 0,
});
const DAMAGE_TYPES = { 'damage-types.json': { damageTypes: [{ id: longest('type'), name }] } };
const classEntry = (id: string, abilityIds: string[]) => ({
  id,
  name,
  might: 0,
  finesse: 0,
  defense: 0,
  baseHealth: TACTICS_LIMITS.health,
  abilityIds,
});
const square = { shape: 'Square', radius: TACTICS_LIMITS.radius };
const spell = (id: string, effects: object[], fields: object = {}) =>
  ability(id, 'cell', effects, { name, range: TACTICS_LIMITS.range, ...fields });
const curse = (index: number) =>
  spell(
    longest('curse', index),
    times(6, (i) => status(longest('status', 6 * index + i))),
    { area: square },
  );
const holding = (index: number, fields: object) =>
  zoneEntry(longest('zone', index), { name, ...square, statusEffectId: longest('held', index), ...fields });
const laying = (index: number) =>
  spell(longest('lay', index), [{ type: 'create-zone', zoneId: longest('zone', index) }]);
const combos = (first: string, second: string, bonusEffects: object[]) =>
  times(TACTICS_LIMITS.combosAtOnce, (i) => ({
    comboId: longest('combo', i),
    name,
    windowTurns: 10,
    steps: [first, second].map((abilityId, step) => ({ stepNumber: step + 1, abilityId })),
    bonusEffects,
  }));

/** Members in rows of `width`, from a corner. Those of a higher initiative act first, and the rest in their order. */
function block(
  stem: string,
  size: number,
  [x, y, width]: number[],
  initiative: number,
  kind: (i: number) => object,
) {
  return times(size, (i) => ({
    ...kind(i),
    id: longest(stem, i),
    position: { x: x + (i % width), y: y + Math.floor(i / width) },
    overrides: { initiative },
  }));
}

describe('the turn before that of someone cursed 180 times', () => {
  function cursed(rulesVersion: number) {
    const abilities = times(30, curse);
    const classes = times(30, (i) => classEntry(`witch-${i}`, [abilities[i].id]));
    const statuses = times(180, (i) => heavyStatus(longest('status', i)));
    const teams = [
      { members: block('witch', 30, [0, 0, 6], 1, (i) => ({ classId: `witch-${i}` })) },
      { members: block('victim', 1, [8, 8, 1], 0, () => ({ classId: 'witch-0' })) },
    ];
    const files = { ...filesOf({ abilities, classes, statuses }), ...DAMAGE_TYPES };
    const battle = new StagedBattle(rulesVersion, files, { teams });
    abilities.forEach(({ id }, i) =>
      battle.after(...(i > 0 ? [endTurn] : []), useAbility(id, { x: 8, y: 8 })),
    );
    return battle;
  }

  it('is too large to store in version 1', () => {
    expect(cursed(1).append(endTurn).bytes).toBeGreaterThan(APPEND);
  });

  it('ends in version 2, and so does the next', () => {
    const battle = cursed(2);
    const ending = battle.append(endTurn);
    expect(count(ending, 'DamageDealt')).toBeGreaterThan(20);
    expect(ending.bytes).toBeLessThan(COMMAND);
    expect(battle.append(auto).bytes).toBeLessThan(COMMAND);
  });
});

describe('a round that ends 100 zones of the fallen, each holding a status on 100 combatants', () => {
  function lastTurn(rulesVersion: number) {
    const files = filesOf({
      abilities: times(100, laying),
      classes: times(100, (i) => classEntry(`caster-${i}`, [longest('lay', i)])),
      statuses: times(100, (i) => ({ id: longest('held', i), name, category: 'debuff', duration: 1 })),
      zones: times(100, (i) => holding(i, { effectType: 'Debuff', duration: 1 })),
    });
    const teams = [
      { id: 'casters', members: block('caster', 100, [0, 0, 10], 1, (i) => ({ classId: `caster-${i}` })) },
      ...[0, 5].map((y) => ({
        members: block(`row${y}-`, 50, [10, y, 10], 0, () => ({ monsterId: 'orc' })),
      })),
    ];
    const battle = new StagedBattle(rulesVersion, files, { grid: { width: 20, height: 10 }, teams });
    for (let i = 0; i < 100; i++) battle.after(useAbility(longest('lay', i), { x: 15, y: 5 }), endTurn);
    return battle.after(concede('casters'), ...times(99, () => endTurn));
  }

  it("breaks the kernel's budget in version 1", () => {
    const battle = lastTurn(1);
    expect(() => battle.after(endTurn)).toThrow('more than 10000 events');
  });

  it('ends some in version 2, and more in the next round', () => {
    const battle = lastTurn(2);
    const ending = battle.append(endTurn);
    expect(ending.bytes).toBeLessThan(COMMAND);
    expect(battle.state).toMatchObject({ round: 2, activeId: longest('row0-') });
    const left = battle.state.zones.length;
    expect(left).toBeLessThan(100);
    expect(battle.after(...times(100, () => endTurn)).state.zones.length).toBeLessThan(left);
  });
});

it('a concession that spoils the most combos of 200 combatants stays small, and leaves none', () => {
  const files = filesOf({
    abilities: [ability('prime', 'self', [])],
    classes: [classEntry('adept', ['prime'])],
    combos: combos('prime', 'prime', []),
  });
  const teams = ['west', 'east'].map((id, side) => ({
    id,
    members: block(id, 100, [10 * side, 0, 10], 0, () => ({ classId: 'adept' })),
  }));
  const battle = new StagedBattle(2, files, { grid: { width: 20, height: 10 }, teams });
  for (let i = 0; i < 200; i++) battle.after(useAbility('prime'), endTurn);
  const progress = () => battle.state.combatants.flatMap(({ comboProgress }) => comboProgress);
  expect(progress()).toHaveLength(1600);
  expect(battle.append(concede('west')).bytes).toBeLessThan(MIB);
  expect(battle.state).toMatchObject({ winner: 'east', closed: true });
  expect(progress()).toEqual([]);
});

it.each([
  { rulesVersion: 1, spawned: 3, cut: 0 },
  { rulesVersion: 2, spawned: 0, cut: 1 },
])(
  'version $rulesVersion summons $spawned of a monster with 3,000 resistances',
  ({ rulesVersion, ...expected }) => {
    const damageTypes = times(3000, (i) => ({ id: longest('type', i), name }));
    const baseResistances = Object.fromEntries(damageTypes.map(({ id }) => [id, 1]));
    const files = filesOf({
      monsters: [monsterEntry('vast', { baseResistances })],
      traits: [{ id: 'caller', name, effect: 'Summoner', effectValue: 3, summonId: 'vast' }],
    });
    const teams = [
      { members: block('hero', 1, [0, 0, 1], 1, () => ({ classId: 'mage' })) },
      { members: block('caller', 1, [5, 5, 1], 0, () => ({ monsterId: 'orc', traitIds: ['caller'] })) },
    ];
    const battle = new StagedBattle(
      rulesVersion,
      { ...files, 'damage-types.json': { damageTypes } },
      { teams },
    );
    const ending = battle.append(endTurn);
    expect({ spawned: count(ending, 'CombatantSpawned'), cut: count(ending, 'CommandCutShort') }).toEqual(
      expected,
    );
  },
);

it('a blast that is cut short among its loot says so, and still wins the fight and its experience', () => {
  const itemIds = times(32, (i) => longest('item', i));
  const lootTable = { entries: itemIds.map((itemId) => ({ itemId, dropChance: 0.999999 })) };
  const files = filesOf({
    items: itemIds.map((id) => ({ id, name })),
    abilities: [spell('reap', [damage('999')], { area: square })],
    classes: [classEntry('reaper', ['reap'])],
    monsters: [monsterEntry('prey', { lootTable, baseExperienceValue: 1 })],
  });
  const scene = opened(
    {
      teams: [
        { id: 'heroes', members: block('reaper', 1, [0, 0, 1], 1, () => ({ classId: 'reaper' })) },
        { members: block('prey', 40, [2, 2, 7], 0, () => ({ monsterId: 'prey' })) },
      ],
    },
    undefined,
    { files },
  )
    .after(useAbility('reap', { x: 5, y: 5 }))
    .then(
      event('CommandCutShort'),
      event('ExperienceAwarded', { amount: 40 }),
      event('BattleEnded', { winner: 'heroes' }),
    );
  expect(count(scene, 'LootDropped')).toBeLessThan(40);
  expect(scene.log).toContain('Too much has happened at once, and the remaining effects are lost.');
});

describe('with every limit pressed at once', () => {
  const PREY = 150;
  const center = { x: 22, y: 7 };
  const champion = { x: 29, y: 7 };
  const [prime, blast] = [longest('prime'), longest('blast')];

  /** Each of the prey drops the most loot, all of it different. The first 100 lay a zone, and the next 18 curse. */
  const castOf = (i: number) => (i < 100 ? laying(i) : curse(i % 9));
  const lootOf = (i: number) => ({
    currencyDrops: times(8, (j) => ({
      currencyId: longest('coin', 8 * i + j),
      minAmount: 1e6,
      maxAmount: 1e6,
    })),
    entries: times(32, (j) => ({
      itemId: longest('item', 32 * i + j),
      minQuantity: 1000,
      maxQuantity: 1000,
    })),
  });
  const files = {
    ...DAMAGE_TYPES,
    'currency.json': { currencies: times(8 * PREY, (i) => ({ id: longest('coin', i), name })) },
    ...filesOf({
      items: times(32 * PREY, (i) => ({ id: longest('item', i), name })),
      statuses: [
        ...times(54, (i) => heavyStatus(longest('status', i))),
        ...times(100, (i) => heavyStatus(longest('held', i))),
      ],
      zones: times(100, (i) =>
        holding(i, { effectType: 'Mixed', duration: 1000, damageValue: MOST_DICE, healValue: MOST_DICE }),
      ),
      abilities: [
        ...times(100, laying),
        ...times(9, curse),
        spell('reap', [damage('999')], { area: square }),
        ability(prime, 'self', [], { name }),
        ability(
          blast,
          'enemy',
          times(6, () => damage(MOST_DICE, longest('type'))),
          { name, range: 3, area: square },
        ),
      ],
      combos: combos(prime, blast, [
        { effectType: 'AreaEffect', value: '6' },
        ...times(4, () => ({ effectType: 'DamageMultiplier', value: '99.999' })),
        { effectType: 'ExtraDamage', value: MOST_DICE, target: 'area' },
      ]),
      classes: [classEntry('reaper', ['reap']), classEntry('champion', [prime, blast])],
      monsters: [
        ...times(PREY, (i) =>
          monsterEntry(`prey-${i}`, { abilityIds: [castOf(i).id], lootTable: lootOf(i) }),
        ),
        monsterEntry('target', { baseHealth: TACTICS_LIMITS.health }),
      ],
    }),
  };
  const teams = [
    { id: 'prey', members: block('prey', PREY, [9, 16, 13], 3, (i) => ({ monsterId: `prey-${i}` })) },
    {
      id: 'heroes',
      members: [
        ...block('reaper', 4, [0, 20, 1], 2, () => ({ classId: 'reaper' })),
        ...block('champion', 1, [champion.x, champion.y, 1], 1, () => ({ classId: 'champion' })),
      ],
    },
    { id: 'targets', members: block('target', 40, [19, 4, 7], 0, () => ({ monsterId: 'target' })) },
  ];

  it("the bot's whole turn fits one append, and so do the next `end-turn` and a concession", () => {
    const battle = new StagedBattle(2, files, { grid: { width: 30, height: 28 }, teams });
    battle.after(...times(PREY + 4, () => endTurn), useAbility(prime), ...times(41, () => endTurn));
    for (let i = 0; i < PREY; i++) {
      if (i < 118) battle.after(useAbility(castOf(i).id, i < 109 ? center : champion));
      battle.after(endTurn);
    }
    for (let i = 0; i < 3; i++) battle.after(useAbility('reap', { x: 15, y: 22 }), endTurn);
    battle.after(useAbility('reap', { x: 15, y: 22 }), endTurn);
    expect(battle.state.zones).toHaveLength(TACTICS_LIMITS.zonesPerBattle);
    expect(battle.state.loot.heroes.items).toHaveLength(32 * PREY);
    expect(battle.state.combatants.at(-1)!.statuses).toHaveLength(TACTICS_LIMITS.statuses + 100);

    const turn = battle.append(auto);
    expect(turn.commands).toEqual(['collect-loot', 'move', 'use-ability', 'move', 'end-turn']);
    expect(count(turn, 'ComboCompleted')).toBe(TACTICS_LIMITS.combosAtOnce);
    expect(count(turn, 'CommandCutShort')).toBe(4);
    expect(turn.bytes).toBeLessThan(APPEND);
    expect(battle.append(endTurn).bytes).toBeLessThan(COMMAND);
    expect(battle.append(concede('targets')).bytes).toBeLessThan(COMMAND);
  });
});
