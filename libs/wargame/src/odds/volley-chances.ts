import { faceChances, FACES, neededFor } from '../attacks/dice-test';
import { hitFactor, MOST_GENERATIONS } from '../attacks/volley';
import type { TargetView, Volley } from '../attacks/volley';
import { entryAt } from '../entry-at';
import { actsOnFace, NO_FACE, totalOnFace } from '../rules/conditions';
import type { Budget } from './budget';
import { WoundChances } from './wound-chances';

type Case = readonly [chance: number, wounds: WoundChances];

/** The wounds that one attack sends to the target: steps 2 to 6. */
export function chancesOfOneAttack(volley: Volley, view: TargetView, budget: Budget): WoundChances {
  const needed = neededFor(volley.hit);
  const chances = faceChances(volley.hit, needed);
  const factor = hitFactor(volley, view);
  const byAp = new Map<number, WoundChances>();
  const hitOn = (face: number): WoundChances => {
    const ap = entryAt(volley.apByFace, face);
    const wounds = byAp.get(ap) ?? chancesOfOneHit(volley, ap);
    byAp.set(ap, wounds);
    return wounds;
  };
  const ownWounds = FACES.map((face) => {
    if (face < needed) return WoundChances.NONE;
    const facelessHits = (1 + totalOnFace(volley.extraHits, face)) * factor - 1;
    const wounds = hitOn(face).plus(hitOn(NO_FACE).times(facelessHits, budget), budget);
    const singles = totalOnFace(volley.woundsOnHit, face);
    return singles > 0 ? wounds.plus(WoundChances.of([{ bundles: 0, singles, chance: 1 }]), budget) : wounds;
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

function chancesOfOneHit(volley: Volley, start: number): WoundChances {
  // A bundle of one is a single wound, which keeps the table to one row.
  const isBundled = (volley.bundle?.value ?? 1) > 1;
  const cells = [...chancesOfAp(volley, start)].flatMap(([ap, apChance]) => {
    const needed = neededFor(volley.defense, ap);
    const chances = faceChances(volley.defense, needed);
    return FACES.map((face) => {
      const unblocked = face < needed ? 1 : 0;
      const bundles = isBundled ? unblocked : 0;
      const singles = totalOnFace(volley.woundsOnDefense, face) + unblocked - bundles;
      return { bundles, singles, chance: apChance * entryAt(chances, face) };
    });
  });
  return WoundChances.of(cells);
}
