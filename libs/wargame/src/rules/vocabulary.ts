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
] as const;
export type Phase = (typeof PHASES)[number];

/** In the order of play. */
export const STEPS = [
  'muster',
  'placement',
  'round-start',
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
