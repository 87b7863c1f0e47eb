// All that the engine knows of special rules: phases, steps, conditions and kinds of effect. It knows no rule.

export const PHASES = [
  'deployment',
  'movement',
  'charge',
  'shooting',
  'melee',
  'spell',
  'morale',
  'round',
  'activation',
] as const;
export type Phase = (typeof PHASES)[number];

/** In the order of play. */
export const STEPS = [
  'muster',
  'placement',
  'round-start',
  'power',
  'move',
  'cast',
  'declaration',
  'hit',
  'extra-hits',
  'ap',
  'defense',
  'wound',
  'resistance',
  'allocation',
  'regeneration',
  'death',
  'melee-result',
  'morale',
  'fall-back',
] as const;
export type Step = (typeof STEPS)[number];

const ATTACKS = ['shooting', 'melee', 'spell'] as const;
const WOUNDING = ['movement', 'charge', ...ATTACKS] as const;

/** The phases in which each step comes up. */
export const PHASES_OF_STEP: Readonly<Record<Step, readonly Phase[]>> = {
  muster: PHASES,
  placement: ['deployment'],
  'round-start': ['round'],
  power: ['activation'],
  move: ['movement', 'charge'],
  cast: ['spell'],
  declaration: ATTACKS,
  hit: ['shooting', 'melee'],
  'extra-hits': ATTACKS,
  ap: ATTACKS,
  defense: ATTACKS,
  wound: ATTACKS,
  resistance: WOUNDING,
  allocation: ATTACKS,
  regeneration: WOUNDING,
  death: ['melee'],
  'melee-result': ['melee'],
  morale: ['morale'],
  'fall-back': ['shooting', 'melee'],
};

export const KINDS = [
  'grant',
  'faction-rules',
  'join',
  'deploy-forward',
  'reserve',
  'rally',
  'modifier',
  'ignore-terrain',
  'pass-over-units',
  'cast-spells',
  'extra-attacks',
  'once-a-game',
  'needs-pair',
  'strike-first',
  'single-out',
  'set-quality',
  'reroll',
  'extra-hits',
  'multiply',
  'minimum',
  'roll-to-reduce',
  'ignore-cover',
  'extra-wounds',
  'bypass',
  'ignore-wounds',
  'toughness',
  'name-model',
  'inflict-hits',
  'wounds-instead',
  'fall-back',
  'carry',
  'aloft',
  'one-per-army',
  'deploy-last',
  'arrive-early',
  'keep-away',
  'place',
  'heal',
  'compel',
  'grant-friend',
  'grant-enemy',
  'grant-attackers',
  'activate-again',
  'waive',
  'forbid',
  'compulsory',
  'shoot-after',
  'cast-with-tokens',
  'relay',
  'roll-hits',
  'roll-wounds',
  'cancel-dice',
  'range',
  'ignore-sight',
  'in-passing',
  'ignore-penalties',
  'bonus-attacks',
  'backfire',
  'set-defense',
  'burn-out',
  'second-chance',
  'stand-fast',
  'extra-move',
] as const;
export type Kind = (typeof KINDS)[number];

/** `weapon` is the attacks that the bearer makes, `enemy` whoever attacks the bearer, and `self` the bearer. */
export const SUBJECTS = ['self', 'enemy', 'weapon'] as const;
export type Subject = (typeof SUBJECTS)[number];

export const MOVES = ['advance', 'rush', 'charge'] as const;
export type Move = (typeof MOVES)[number];

export const CHOICES = ['hit', 'ap'] as const;
export type Choice = (typeof CHOICES)[number];

export const HINDRANCES = ['difficult', 'dangerous', 'impassable'] as const;
export type Hindrance = (typeof HINDRANCES)[number];

/** What wounds a unit. `rule` is a rule of its own that costs it wounds. */
export const CAUSES = ['shooting', 'melee', 'spell', 'terrain', 'morale', 'rule'] as const;
export type Cause = (typeof CAUSES)[number];

/** How many of a unit's living models must have a rule for the unit to. `each` is `any`, with a use for each of them. */
export const QUORUMS = ['all', 'most', 'any', 'each'] as const;
export type Quorum = (typeof QUORUMS)[number];
