import type { WargameCommand } from '../battle/commands';
import type { Spell } from '../spells/spell';
import type { Terrain } from '../table/table';
import { BOLT, duel } from './duels';
import type { Duel } from './duels';
import { at, gun, opr, pass, withContent } from './skirmish';
import type { Skirmish, Troop } from './skirmish';

// Scenes and commands for the rulebook opr-3.5.

export const itUnderOpr = (title: string, test: () => void) =>
  it(title, () => withContent(opr.compiled, test));

export const times = (count: number, face: number) => Array<number>(count).fill(face);

export const deploy = (unitId: string, x: number, y: number) =>
  ({ type: 'deploy', unitId, position: at(x, y) }) as const;
export const reserve = (unitId: string) => ({ type: 'reserve', unitId }) as const;
export const embark = (unitId: string, transportId: string) =>
  ({ type: 'embark', unitId, transportId }) as const;
export const use = (rule: string, more: Partial<Extract<WargameCommand, { type: 'use' }>> = {}) =>
  ({ type: 'use', unitId: 'red', rule, ...more }) as const;
export const BLUE_SHOOTS = { type: 'shoot', unitId: 'blue', targetId: 'red' } as const;
export const BLUE_CHARGES = { type: 'charge', unitId: 'blue', targetId: 'red' } as const;

/** A strip from 2" to 4" to the right of red. */
export const strip = (kinds: Partial<Terrain>) => [{ x: 32, y: 5, width: 2, height: 10, ...kinds }];

export const withTokens = (game: Skirmish, tokens: number, unitId = 'red') =>
  game.given({ type: 'TokensGained', data: { unitId, tokens, rules: [] } });

export const granted = (game: Skirmish, unitId: string, rule: string) =>
  game.given({ type: 'RuleGranted', data: { unitId, rule, until: 'first-use' } });

export const fatigued = (game: Skirmish, unitId = 'red') =>
  game.given({ type: 'UnitFatigued', data: { unitId } });

/** Takes wounds off a model that survives them. */
export function wounded(game: Skirmish, unitId: string, taken: number, modelId = 'm1') {
  const woundsLeft = game.unit(unitId).models.find(({ id }) => id === modelId)!.woundsLeft - taken;
  const models = [{ modelId, ignoreRolls: [], taken, woundsLeft }];
  return game.given({
    type: 'WoundsAllocated',
    data: { unitId, cause: 'rule', source: 'the scene', taken, lost: 0, models, rules: [] },
  });
}

/** Every unit that is left does nothing. The dice are those of the next round's opening. */
export function finishRound(game: Skirmish, dice: number[] = []) {
  const waiting = () =>
    game.state.units.filter(
      ({ activated, status }) => !activated && ['deployed', 'embarked'].includes(status),
    );
  for (;;) {
    const isLast = waiting().length === 1;
    const { id } = waiting().find(({ teamId }) => teamId === game.state.activeTeamId)!;
    const outcome = game.play(pass(id), isLast ? dice : []);
    if (isLast) return outcome;
  }
}

export const bolt = (more: Partial<Spell> = { hits: 1 }): Spell => ({
  id: 'bolt',
  name: 'Bolt',
  range: 12,
  ...more,
});

export const CASTER: Troop = { rules: ['Caster(2)'] };

/** Red spends a token on a spell of one hit, which has the rules of `weapon`. */
export const castingBolt = (scene: Duel, dice: number[]) =>
  withTokens(
    duel(gun, { ...scene, red: CASTER, redArmy: { spells: [bolt({ hits: 1, rules: scene.weapon })] } }),
    1,
  ).play(BOLT, dice);
