import { TACTICS_LIMITS } from '../limits';
import {
  ability,
  concede,
  damage,
  endTurn,
  filesOf,
  flee,
  monsterEntry,
  on,
  onSelf,
  pitAt,
  status,
  statusEntry,
  useAbility,
  zoneEntry,
} from '../testing';
import { StagedBattle } from '../testing/staged-battle';

const BUDGET = { events: 1500, bytes: 1.5 * 2 ** 20 };

const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
/** JSON takes two bytes for each quote. */
const longest = (stem: string, index = 0) => `${stem}${index}`.padEnd(128, '"');
const name = 'Name';
const square = { shape: 'Square', radius: TACTICS_LIMITS.radius };
const area = { ...square, affects: 'everyone' };
const MOST_DICE = times(100, (i) => `1d${1000 - i}`).join('+');
const marks = (count: number, fields: (index: number) => object) =>
  times(count, (i) => statusEntry(longest('mark', i), { name, duration: 1000, ...fields(i) }));
const eight = (when: string, effects: object[]) => times(8, () => on(when, effects, { area }));
const spell = useAbility('spell', { x: 10, y: 5 });

interface Ordeal {
  /** The fields of all 200 monsters. */
  readonly monster?: object;
  readonly spell?: object[];
  readonly entries?: Parameters<typeof filesOf>[0];
  readonly member?: (index: number) => object;
  readonly setup?: object;
}

const ORDEALS: Record<string, Ordeal> = {
  'blasts that set each other off': {
    monster: {
      triggers: eight(
        'is-damaged',
        times(6, () => damage('1')),
      ),
    },
  },
  'storms of attacks and counter-attacks': {
    monster: {
      range: 20,
      attacks: 10,
      toHit: 99,
      damageDice: MOST_DICE,
      triggers: [
        ...eight('is-missed', [{ type: 'attack', times: 10 }]).slice(4),
        ...eight('is-damaged', [{ type: 'attack', times: 10 }]).slice(4),
      ],
    },
  },
  'deaths that revive and summon': {
    monster: {
      baseHealth: 1,
      triggers: eight('is-defeated', [
        onSelf({ type: 'revive', healthPercent: 1 }),
        damage('1'),
        { type: 'summon', monsterId: 'horror', count: 8 },
      ]),
    },
  },
  'the longest line of abilities that use each other': {
    spell: [{ type: 'use-ability', abilityId: 'link-0' }],
    entries: {
      abilities: times(1100, (i) =>
        ability(`link-${i}`, 'self', i < 1099 ? [{ type: 'use-ability', abilityId: `link-${i + 1}` }] : []),
      ),
    },
  },
  'a different aura on each, with the most modifiers': {
    entries: {
      statuses: marks(200, () => ({
        damageTakenMultiplier: 0.999,
        damagePerTurn: '1',
        modifiers: times(8, () => ({
          toHit: 1,
          advantage: 'own',
          extraDamage: MOST_DICE,
          damageMultiplier: 0.5,
        })),
      })),
      traits: times(200, (i) => ({
        id: longest('halo', i),
        name,
        aura: { radius: 6, affects: 'everyone', statusId: longest('mark', i) },
      })),
    },
    member: (i) => ({ traitIds: [longest('halo', i)] }),
    spell: times(6, () => damage('1')),
  },
  'statuses that end at a blow': {
    monster: {
      triggers: eight('turn-end', []).map((trigger, i) => ({
        ...trigger,
        effects: times(6, (j) => status(longest('mark', 6 * i + j))),
      })),
    },
    entries: { statuses: marks(48, () => ({ endsOnDamage: true })) },
  },
  'pushes across every hazard': {
    monster: { triggers: eight('turn-start', [{ type: 'push', cells: 20, collisionDice: '1' }]) },
    spell: times(6, () => ({ type: 'push', cells: 20 })),
    entries: {
      statuses: marks(50, () => ({ damageTakenMultiplier: 0.5, damagePerTurn: MOST_DICE })),
      zones: times(50, (i) =>
        zoneEntry(longest('zone', i), {
          name,
          ...square,
          effectType: 'Mixed',
          damageValue: MOST_DICE,
          healValue: MOST_DICE,
          statusEffectId: longest('mark', i),
        }),
      ),
    },
    setup: { zones: times(50, (i) => pitAt(10, 17, longest('zone', i))) },
  },
  'zones laid by everyone at once': {
    monster: { triggers: eight('is-damaged', [{ type: 'create-zone', zoneId: 'haze' }]) },
    entries: {
      statuses: marks(1, () => ({})),
      zones: [
        zoneEntry('haze', {
          ...square,
          effectType: 'Debuff',
          affectsFriendly: true,
          statusEffectId: longest('mark'),
        }),
      ],
    },
  },
  'reinforcements that all come at once, with statuses and triggers': {
    monster: { triggers: eight('battle-start', [{ type: 'shield', dice: '1' }]) },

    member: (i) => (i % 100 === 0 ? {} : { arrivesInRound: 2, statuses: times(8, () => 'blessed') }),
  },
};

function staged(
  rulesVersion: number,
  { monster: fields, spell: effects = [damage('1')], entries = {}, member, setup }: Ordeal,
) {
  const files = filesOf({
    ...entries,
    abilities: [ability('spell', 'cell', [...effects], { range: 20, area }), ...(entries.abilities ?? [])],
    monsters: [
      monsterEntry('horror', { baseHealth: TACTICS_LIMITS.health, abilityIds: ['spell'], ...fields }),
    ],
  });
  const teams = [0, 1].map((side) => ({
    id: `team-${side}`,
    members: times(100, (i) => ({
      id: longest('one', 100 * side + i),
      monsterId: 'horror',
      position: { x: 10 * side + (i % 10), y: Math.floor(i / 10) },
      ...member?.(100 * side + i),
    })),
  }));
  return new StagedBattle(rulesVersion, files, { grid: { width: 24, height: 24 }, teams, ...setup });
}

function expectWithinBudget(battle: StagedBattle, command: object): string[] {
  const { events, bytes } = battle.append(command);
  expect(events.length).toBeLessThanOrEqual(BUDGET.events);
  expect(bytes).toBeLessThan(BUDGET.bytes);
  return events.map(({ type }) => type);
}

describe.each([1, 2])(
  'under version %i, each command keeps to its budget, and the battle goes on, with',
  (rulesVersion) => {
    it.each(Object.entries(ORDEALS))('%s', (_, ordeal) => {
      const battle = staged(rulesVersion, ordeal);
      const sizes = times(3, () => {
        const { turn, activeId, combatants } = battle.state;
        const canAct = combatants.some(({ id, condition }) => id === activeId && condition === 'standing');
        const acting = canAct ? expectWithinBudget(battle, spell) : [];
        const ending = expectWithinBudget(battle, endTurn);
        expect(battle.state.turn).toBeGreaterThan(turn);
        return [acting.length, ending.length];
      });
      // An ordeal that pressed no limit would prove nothing.
      expect(Math.max(...sizes.flat())).toBeGreaterThan(400);
      expect(expectWithinBudget(battle, concede('team-0'))).toContain('BattleClosed');
    });

    it('zones that age while nobody stands, and reinforcements are 1,000 rounds away', () => {
      const files = filesOf({
        monsters: [
          monsterEntry('sower', {
            triggers: times(8, () => on('battle-start', [{ type: 'create-zone', zoneId: 'haze' }])),
          }),
        ],
        zones: [
          zoneEntry('haze', { effectType: 'Terrain', terrainModifier: 'ObscuredTerrain', duration: 1000 }),
        ],
      });
      const teams = times(2, () => ({
        members: [{ monsterId: 'sower' }, { monsterId: 'sower', arrivesInRound: 1000 }],
      }));
      const battle = new StagedBattle(rulesVersion, files, { maxRounds: 1000, teams }).after(flee);
      expectWithinBudget(battle, flee);
      while (battle.state.round < 900) battle.after(endTurn);
      while (battle.state.round < 1000) expectWithinBudget(battle, endTurn);
      expect(battle.state).toMatchObject({ status: 'active', reinforcements: [] });
    });
  },
);
