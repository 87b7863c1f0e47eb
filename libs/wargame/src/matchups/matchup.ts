import { pointsOf } from '../armies/army';
import type { NamedUnit } from '../armies/unit-ids';
import { declareAttack } from '../attacks/declare';
import { situationOf } from '../attacks/situation';
import { usableWeapons } from '../attacks/weapon-choice';
import { reachOf } from '../movement/mobility';
import { CONTACT } from '../melee/charge-route';
import type { Reckoner } from '../odds/attack-outcome';
import { unitTraits } from '../units/fighter';
import type { Fighter } from '../units/fighter';
import type { Belligerent } from './belligerent';
import { Harm } from './harm';
import { lossesOf, moraleOf } from './losses';
import type { Matchup, MatchupsRequest } from './matchups-schema';
import { meleeOutcome } from './melee-outcome';
import type { Fate } from './melee-outcome';

export interface Entrant {
  readonly profile: NamedUnit;
  readonly unit: Belligerent;
}

export type Terms = Pick<MatchupsRequest, 'distance' | 'cover'>;
type PricedLosses = Omit<Matchup['shooting'], 'possible' | 'pointsPerPoint'>;

export function matchupOf(attacker: Entrant, defender: Entrant, terms: Terms, reckoner: Reckoner): Matchup {
  const [fighter, target] = [attacker.unit.start.fighter, defender.unit.start.fighter];
  const { distance, cover } = terms;
  const spent = pointsOf(attacker.profile);
  const withReturn = (losses: PricedLosses): PricedLosses & Pick<Matchup['shooting'], 'pointsPerPoint'> => ({
    ...losses,
    pointsPerPoint: spent > 0 ? losses.pointsRemoved / spent : null,
  });

  // A unit that has to move shoots as one that has.
  const shooter = { ...fighter, isMoving: unitTraits(fighter).best('movement', 'compulsory') !== undefined };
  const situation = situationOf(shooter, target, {
    phase: 'shooting',
    distance,
    cover: cover ? 'in' : undefined,
  });
  const armings = usableWeapons({ fighter, target, situation });
  const shot = declareAttack(fighter.sheet.rulebook, armings, target, situation, undefined, reckoner.budget);
  const shotAt = new Harm(defender.unit, reckoner).byAttack(defender.unit.start, shot);

  // The shortest charge stops as soon as it may.
  const melee = { distance: CONTACT, runUp: distance, strikesBack: true };
  const fates = meleeOutcome(melee, attacker.unit, defender.unit, reckoner);
  return {
    attackerId: attacker.profile.id,
    defenderId: defender.profile.id,
    attacker: attacker.profile.name,
    defender: defender.profile.name,
    shooting: { possible: shot.salvos.length > 0, ...withReturn(pricedLossesOf(shotAt, defender)) },
    charge: {
      possible: mayCharge(fighter, target, distance),
      ...withReturn(pricedLossesOf(fates.defender, defender)),
      ...moraleOf(fates.defender),
      attacker: { ...pricedLossesOf(fates.charger, attacker), ...moraleOf(fates.charger) },
    },
  };
}

function mayCharge(fighter: Fighter, target: Fighter, distance = 0): boolean {
  const [own, theirs] = [unitTraits(fighter), unitTraits(target)];
  const { allowance, forbiddenBy } = reachOf(own, 'charge', theirs);
  return !forbiddenBy && !theirs.best('any', 'aloft') && distance <= allowance + CONTACT;
}

function pricedLossesOf(
  fates: readonly (Omit<Fate, 'morale'> & Partial<Fate>)[],
  { profile }: Entrant,
): PricedLosses {
  const points = pointsOf(profile);
  return {
    ...lossesOf(fates),
    pointsRemoved: fates.reduce(
      (mean, { condition, morale, chance }) =>
        mean + chance * (morale === 'routed' ? points : condition.pointsLost),
      0,
    ),
  };
}
