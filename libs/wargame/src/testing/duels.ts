import type { CommandOf } from '../battle/commands';
import type { Terrain } from '../table/table';
import { at, blade, CHARGE, gun, SHOOT, skirmish } from './skirmish';
import type { Scene, Troop } from './skirmish';

// One red model with one attack against ten unarmed blue ones, all of Quality and Defense 4+. The dice are given in
// the order in which they are rolled.

export interface Duel extends Pick<Scene, 'redArmy'> {
  /** The rules of red's weapon, of red's model, and of blue's models. */
  weapon?: string[];
  model?: string[];
  target?: string[];
  red?: Troop;
  blue?: Troop;
  distance?: number;
  terrain?: Terrain[];
  order?: Partial<Omit<CommandOf<'charge'>, 'type'>>;
}

/** The die with which a melee's loser passes its morale test. */
export const STEADY = 6;
export const BLUE_IN_COVER = [{ x: 28, y: 20, width: 4, height: 4, cover: true }];

export function duel(
  arm: typeof gun,
  { weapon = [], model, target, red, blue, distance = 12, terrain, redArmy }: Duel,
) {
  return skirmish({
    red: { rules: model, weapons: [arm(...weapon)], ...red },
    blue: { size: 10, rules: target, at: at(30, 10 + distance), ...blue },
    table: { terrain },
    redArmy,
  });
}

export const shooting = (scene: Duel, dice: number[]) =>
  duel(gun, scene).play({ ...SHOOT, ...scene.order }, dice);

export const charging = (scene: Duel, dice: number[]) =>
  duel(blade, scene).play({ ...CHARGE, ...scene.order }, dice);

/** Blue charges, and red strikes back. */
export const charged = (scene: Duel, dice: number[]) =>
  duel(blade, scene).turnOf('blue').play({ type: 'charge', unitId: 'blue', targetId: 'red' }, dice);

export const BOLT = { type: 'cast', unitId: 'red', spellId: 'bolt', targetId: 'blue' } as const;

/** Red casts a spell of one hit, which has the rules of `weapon`. */
export const casting = (scene: Duel, dice: number[]) =>
  duel(gun, {
    model: ['Casting(1)'],
    redArmy: { spells: [{ id: 'bolt', name: 'Bolt', range: 12, hits: 1, rules: scene.weapon }] },
    ...scene,
  }).play(BOLT, dice);
