import { teamById } from '../battle/state';
import type { Unit } from '../battle/state';
import { WARGAME_LIMITS } from '../limits';
import type { Effect } from '../rules/traits';
import type { Battle } from '../types';
import { fighterOf, freshFighter, livingKinds, traitsOf, unitTraits } from '../units/fighter';

/** Whether or not it may use them now. */
export function allPowersOf(battle: Battle, unit: Unit): Effect[] {
  return traitsOf(battle, unit)
    .in('activation')
    .filter(({ step }) => step === 'power');
}

/** The effects that a unit may choose to use now, in its activation or as the start of it. */
export function powersOf(battle: Battle, unit: Unit): Effect[] {
  const { state, content } = battle;
  const fighter = fighterOf(state, content, unit);
  const { powers: used = [], mode = null, moves = null, travelled = false } = state.activation ?? {};
  if (used.length >= WARGAME_LIMITS.powersPerActivation) return [];

  const usesOf = ({ rule, models }: Effect): number =>
    models === 'each'
      ? livingKinds(fighter).filter(({ traits }) => traits.in('activation').some((own) => own.rule === rule))
          .length
      : 1;
  const goesWithMove = ({ when }: Effect): boolean =>
    when.moves?.some((move) => (mode ? move === mode : (moves?.includes(move) ?? true))) ?? true;
  return unitTraits(fighter)
    .in('activation')
    .filter(
      (power) =>
        power.step === 'power' &&
        used.filter((rule) => rule === power.rule).length < usesOf(power) &&
        (power.when.moved === undefined || power.when.moved === travelled) &&
        goesWithMove(power) &&
        (power.kind !== 'activate-again' || mayActivateAgain(battle, unit, power)),
    );
}

/** Once a game, and in one round for no more than a share of the team's units that began with such a rule. */
function mayActivateAgain({ state, content }: Battle, unit: Unit, { value: oneIn }: Effect): boolean {
  if (unit.secondActivation) return false;
  const { factionRules } = teamById(state, unit.teamId);
  const friends = state.units.filter(({ teamId }) => teamId === unit.teamId);
  const able = friends.filter(({ profile }) =>
    unitTraits(freshFighter(profile, content.rulebook, factionRules)).best('activation', 'activate-again'),
  );
  const claimed = friends.filter(({ secondActivation }) => secondActivation?.round === state.round);
  return claimed.length < Math.max(1, Math.ceil(able.length / oneIn));
}
