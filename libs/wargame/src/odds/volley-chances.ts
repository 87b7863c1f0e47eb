import { faceChances, FACES, neededFor } from '../attacks/dice-test';
import { hitFactor, MOST_GENERATIONS } from '../attacks/volley';
import type { Volley } from '../attacks/volley';
import { cached } from '../cached';
import { entryAt } from '../entry-at';
import { actsOnFace, NO_FACE, totalOnFace } from '../rules/conditions';
import type { TargetView } from '../rules/conditions';
import type { Budget } from './budget';
import { WoundChances } from './wound-chances';
import type { Cell } from './wound-chances';

type Case = readonly [chance: number, wounds: WoundChances];

/**
 * The wounds that one attack sends to the target, with the attacks that it earns: steps 2 to 6. With a `stride`, each
 * wound that it deals its own unit counts as that many bundles, which keeps the two in one table.
 */
export function chancesOfOneAttack(
  volley: Volley,
  view: TargetView,
  budget: Budget,
  stride = 0,
): WoundChances {
  const plain = chancesOfWave(volley, view, budget, stride, undefined);
  const earnsMore = volley.attacksOnHit.length + volley.attacksOnDefense.length > 0;
  return earnsMore ? chancesOfWave(volley, view, budget, stride, plain) : plain;
}

/** The wounds of one hit that needed no roll: steps 3 to 6. */
export function chancesOfInflictedHit(
  volley: Volley,
  view: TargetView,
  budget: Budget,
  rollsFace = false,
): WoundChances {
  const ofHit = chancesByFace(volley, view, budget, undefined);
  if (!rollsFace) return ofHit(NO_FACE);
  return WoundChances.mix(
    FACES.map((face): Case => [1 / 6, ofHit(face)]),
    budget,
  );
}

/** `bonus` is the wounds of each attack that the dice earn, in the wave that earns any. */
function chancesOfWave(
  volley: Volley,
  view: TargetView,
  budget: Budget,
  stride: number,
  bonus: WoundChances | undefined,
): WoundChances {
  const needed = neededFor(volley.hit);
  const chances = faceChances(volley.hit, needed);
  const ofHit = chancesByFace(volley, view, budget, bonus);
  const ownWounds = FACES.map((face) => {
    const wounds = face < needed ? WoundChances.NONE : ofHit(face);
    const bundles = stride * totalOnFace(volley.backfires, face);
    return bundles > 0 ? wounds.plus(WoundChances.of([{ bundles, singles: 0, chance: 1 }]), budget) : wounds;
  });

  // From the last generation, whose dice earn nothing more, back to the first.
  let earned = WoundChances.NONE;
  for (let left = volley.extraAttacks.length > 0 ? MOST_GENERATIONS : 0; left >= 0; left--) {
    const cases = FACES.map((face): Case => {
      const own = entryAt(ownWounds, face - 1);
      const earnsAnother = volley.extraAttacks.some((effect) => actsOnFace(effect, face));
      return [entryAt(chances, face), earnsAnother ? earned.plus(own, budget) : own];
    });
    earned = WoundChances.mix(cases, budget);
  }
  return earned;
}

/** All that comes of a die which has hit, by its face. */
function chancesByFace(
  volley: Volley,
  view: TargetView,
  budget: Budget,
  bonus: WoundChances | undefined,
): (face: number) => WoundChances {
  const factor = hitFactor(volley, view);
  const copies = volley.copiesKeepAp ? factor : 1;
  const byAp = new Map<number, WoundChances>();
  const hitOn = (face: number): WoundChances => {
    const ap = entryAt(volley.apByFace, face);
    return cached(byAp, ap, () => chancesOfOneHit(volley, ap, budget, bonus));
  };
  return (face) => {
    const facelessHits = (1 + totalOnFace(volley.extraHits, face)) * factor - copies;
    let wounds = hitOn(face).times(copies, budget).plus(hitOn(NO_FACE).times(facelessHits, budget), budget);
    const singles = totalOnFace(volley.woundsOnHit, face);
    if (singles > 0) wounds = wounds.plus(WoundChances.of([{ bundles: 0, singles, chance: 1 }]), budget);
    return bonus ? wounds.plus(bonus.times(totalOnFace(volley.attacksOnHit, face), budget), budget) : wounds;
  };
}

/** Each AP that a hit can be left with after the target's rolls against it, with its chance. */
export function chancesOfAp({ apRolls }: Volley, start: number): Map<number, number> {
  let chances = new Map([[start, 1]]);
  for (const { needs, value } of apRolls) {
    const next = new Map<number, number>();
    const add = (ap: number, chance: number): unknown => next.set(ap, (next.get(ap) ?? 0) + chance);
    for (const [ap, chance] of chances) {
      add(ap, (chance * (needs - 1)) / 6);
      add(Math.max(0, ap - value), (chance * (7 - needs)) / 6);
    }
    chances = next;
  }
  return chances;
}

function chancesOfOneHit(
  volley: Volley,
  start: number,
  budget: Budget,
  bonus: WoundChances | undefined,
): WoundChances {
  const { defense } = volley;
  // A bundle of one is a single wound, which keeps the table to one row.
  const isBundled = (volley.bundle?.value ?? 1) > 1;
  const cellOf = (unblocked: number, extra: number, chance: number): Cell =>
    isBundled
      ? { bundles: unblocked, singles: extra, chance }
      : { bundles: 0, singles: unblocked + extra, chance };
  if (!defense) return WoundChances.of([cellOf(1, 0, 1)]);

  const cells = [...chancesOfAp(volley, start)].flatMap(([ap, apChance]) => {
    const needed = neededFor(defense, ap);
    const chances = faceChances(defense, needed);
    return FACES.flatMap((face) => {
      const own = cellOf(
        Number(face < needed),
        totalOnFace(volley.woundsOnDefense, face),
        apChance * entryAt(chances, face),
      );
      const attacks = totalOnFace(volley.attacksOnDefense, face);
      return bonus && attacks > 0
        ? bonus.times(attacks, budget).plus(WoundChances.of([own]), budget).cells
        : own;
    });
  });
  return WoundChances.of(cells);
}
