import { ability, damage, monsterEntry, status, withContent } from '../../libs/tactics/src/testing/content';
import { momentSchema } from '../../libs/tactics/src/triggers/definition';
import { DICE_FORMS } from './effect-kinds';

const sting = [damage('1')];

/** Each part of a condition, asking for what is seldom so. Without it, its effect lands far more often. */
const CONDITIONS = [
  ...[
    { healthAtMost: 50 },
    { healthAtLeast: 99 },
    { hasStatus: 'ward' },
    { lacksStatus: 'hex' },
    { tag: 'undead' },
    { flanked: true },
  ].map((target) => ({ target })),
  ...[
    { within: 1 },
    { movedAtLeast: 2 },
    { melee: true },
    { critical: true },
    { roundAtLeast: 3 },
    { chance: 0.5 },
  ],
];

const abilities = [
  ...[0, 6].map((from) =>
    ability(
      `probe-${from}`,
      'enemy',
      CONDITIONS.slice(from, from + 6).map((condition) => ({ ...damage('2'), if: condition })),
      { rollsToHit: true },
    ),
  ),
  ability(
    'jab',
    'enemy',
    [status('hex'), status('doze'), { type: 'change-resource', resourceId: 'mana', amount: -3 }],
    { free: true, uses: 3 },
  ),
  ability(
    'gust',
    'enemy',
    [
      { type: 'push', cells: 4, collisionDice: '1d6' },
      { ...damage('2d6kh1+1d4!'), drain: 0.5, save: { difficulty: 11, onSuccess: 'half' } },
    ],
    { recharge: 5 },
  ),
  ability('hook', 'enemy', [
    { type: 'pull', cells: 4 },
    { type: 'attack' },
    { type: 'reset-cooldown', on: 'self', abilityId: 'gust' },
    { type: 'use-ability', abilityId: 'probe-0' },
  ]),
  ability(
    'hatch',
    'enemy',
    [
      { type: 'transform', on: 'target', monsterId: 'moth' },
      { type: 'summon', monsterId: 'grub' },
      { type: 'shield', on: 'self', dice: '1d6' },
    ],
    { uses: 1 },
  ),
  ...[0, 4].map((from) =>
    ability(
      `dice-${from}`,
      'enemy',
      Object.keys(DICE_FORMS)
        .slice(from, from + 4)
        .map((dice) => damage(dice)),
    ),
  ),
  ability('raise', 'fallen-ally', [{ type: 'revive', healthPercent: 50 }], { free: true }),
];

const statuses = [
  {
    id: 'hex',
    name: 'Hex',
    category: 'debuff',
    duration: 5,
    endsOnSave: { difficulty: 15 },
    endsWithSource: true,
  },
  { id: 'doze', name: 'Doze', category: 'debuff', duration: 2, endsOnDamage: true },
  { id: 'ward', name: 'Ward', category: 'buff', duration: 2 },
];

/** Three classes share the moments between them, since an entry holds only so many triggers. */
const classes = ['turn', 'round', 'battle'].map((per, third) => ({
  id: `warden-${third}`,
  name: 'Warden',
  might: 1,
  finesse: 2,
  defense: 0,
  baseHealth: 40,
  resources: [{ id: 'mana', max: 9 }],
  abilityIds: abilities.slice(1).map(({ id }) => id),
  grantsAbilityIds: ['probe-0'],
  statusImmunities: third === 0 ? ['hex'] : [],
  aura: { radius: 1, statusId: 'ward' },
  triggers: [
    ...momentSchema.options
      .filter((_, i) => i % 3 === third)
      .map((when) => ({ when, effects: sting, area: { radius: 6 } })),
    { when: 'is-damaged', uses: { per }, effects: sting },
    { when: 'is-damaged', reaction: true, effects: sting },
  ],
  modifiers: [
    {
      toHit: 1,
      toBeHit: -1,
      [third === 0 ? 'advantage' : 'disadvantage']: 'own',
      extraDamage: '1d4',
      damageMultiplier: 1.5,
    },
  ],
}));

const GOALS = [
  [],
  [{ type: 'survive', rounds: 4 }],
  [{ type: 'reach', combatantIds: ['red-0'], cells: [0, 1, 2, 3, 4].map((y) => ({ x: 4, y })) }],
  [{ type: 'defeat', combatantIds: ['blue-0'] }],
  [{ type: 'protect', combatantIds: ['red-0'] }],
];

/** The same in fog of war, with sight short enough to matter on a small grid. */
export function fogged(request: object): object {
  const teams = request['teams'].map((team) => ({
    ...team,
    members: team.members.map((member, i) => ({
      ...member,
      overrides: { ...member.overrides, sight: 1 + (i % 3) },
    })),
  }));
  return { ...request, teams, fogOfWar: true };
}

/** Fights with each moment, condition, passive and objective, which generated content plays only by chance. */
export function everyMechanic() {
  const steps = [1, 2].map((stepNumber) => ({ stepNumber, abilityId: 'jab' }));
  const { files } = withContent({
    abilities,
    statuses,
    classes,
    monsters: [monsterEntry('grub', { attacks: 2, toHit: 3 }), monsterEntry('moth')],
    combos: [{ comboId: 'jabs', name: 'Jabs', windowTurns: 3, steps }],
  });
  const wardens = (team: string) => classes.map(({ id }, i) => ({ id: `${team}-${i}`, classId: id }));
  const setups = GOALS.map((goals) => ({
    request: {
      grid: { width: 7, height: 5, terrain: [1, 3].map((y) => ({ x: 3, y, kind: 'cover' })) },
      maxRounds: 8,
      teams: [
        { id: 'red', members: wardens('red') },
        { id: 'blue', members: wardens('blue') },
        {
          side: 'blue',
          controller: 'bot',
          members: [
            { monsterId: 'grub', statuses: ['ward'] },
            { monsterId: 'grub', arrivesInRound: 2, abilityIds: ['gust'] },
          ],
        },
      ],
      zones: [{ zoneId: 'caltrops', position: { x: 3, y: 2 } }],
      objectives: goals.map((goal) => ({ ...goal, teamId: 'red' })),
    },
    fights: 4,
  }));
  const inFog = setups.map(({ request }) => ({ request: fogged(request), fights: 2 }));
  return { files, setups: [...setups, ...inFog] };
}
