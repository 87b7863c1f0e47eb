import { chanceToLand, dueModel, wardsOf } from '../attacks/allocation';
import { afterEachRoll } from '../attacks/attack';
import type { Attack } from '../attacks/attack';
import { faceChances, FACES, neededFor } from '../attacks/dice-test';
import { hitFactor, MOST_GENERATIONS } from '../attacks/volley';
import type { Volley } from '../attacks/volley';
import { volleyOf } from '../attacks/volley-cache';
import { cached } from '../cached';
import { entryAt } from '../entry-at';
import { actsOnFace, NO_FACE, totalOnFace } from '../rules/conditions';
import { chancesOfAp } from './volley-chances';

interface Yield {
  bundles: number;
  singles: number;
  /** Those that it earns, which earn none. */
  attacks: number;
}

/** The means for one attack, and what each step of the hit multiplier adds to them. */
const yields = new WeakMap<Volley, { base: Yield; perCopy: Yield }>();

/** The mean wounds of an attack if every model were like the one now due and none ran out. Quick, for ranking. */
export function estimateWounds(attack: Attack): number {
  return afterEachRoll(attack).reduce((mean, [rolled, chance]) => mean + chance * estimateRolled(rolled), 0);
}

function estimateRolled(attack: Attack): number {
  const { sheet, models } = attack.target;
  let wounds = 0;
  for (const salvo of attack.salvos) {
    const due = dueModel(sheet, models, salvo.aim);
    if (due === undefined) continue;
    const volley = volleyOf(attack, salvo);
    const means = cached(yields, volley, () => yieldsOf(volley));
    const copies = hitFactor(volley, salvo.view) - 1;
    const lands = chanceToLand(
      wardsOf(
        entryAt(sheet.models, due),
        volley.guard,
        attack.situation.phase,
        volley.bypasses,
        attack.rulebook,
      ),
    );
    const bundle = Math.min(volley.bundle?.value ?? 1, entryAt(models, due).maxWounds);
    const bundles = means.base.bundles + copies * means.perCopy.bundles;
    const singles = means.base.singles + copies * means.perCopy.singles;
    const attacks = salvo.attacks * (1 + means.base.attacks + copies * means.perCopy.attacks);
    wounds += attacks * (bundles * bundle + singles) * lands;
  }
  return wounds;
}

function yieldsOf(volley: Volley): { base: Yield; perCopy: Yield } {
  const needed = neededFor(volley.hit);
  const chances = faceChances(volley.hit, needed);
  const again = FACES.filter((face) => volley.extraAttacks.some((effect) => actsOnFace(effect, face))).reduce(
    (sum: number, face) => sum + entryAt(chances, face),
    0,
  );
  let dice = 1;
  for (let generation = 0; generation < MOST_GENERATIONS; generation++) dice = 1 + again * dice;

  const [base, perCopy] = [
    { bundles: 0, singles: 0, attacks: 0 },
    { bundles: 0, singles: 0, attacks: 0 },
  ];
  for (const face of FACES.filter((each) => each >= needed)) {
    const hits = dice * entryAt(chances, face);
    const extra = totalOnFace(volley.extraHits, face);
    base.singles += hits * totalOnFace(volley.woundsOnHit, face);
    base.attacks += hits * totalOnFace(volley.attacksOnHit, face);
    addYield(base, volley, face, hits);
    addYield(base, volley, NO_FACE, hits * extra);
    const kept = Number(volley.copiesKeepAp);
    addYield(perCopy, volley, face, hits * kept);
    addYield(perCopy, volley, NO_FACE, hits * (1 + extra - kept));
  }
  return { base, perCopy };
}

function addYield(sum: Yield, volley: Volley, hitFace: number, hits: number): void {
  const { defense } = volley;
  if (!defense) {
    sum.bundles += hits;
    return;
  }
  for (const [ap, apChance] of chancesOfAp(volley, entryAt(volley.apByFace, hitFace))) {
    const needed = neededFor(defense, ap);
    faceChances(defense, needed).forEach((chance, face) => {
      if (face < needed) sum.bundles += hits * apChance * chance;
      sum.singles += hits * apChance * chance * totalOnFace(volley.woundsOnDefense, face);
      sum.attacks += hits * apChance * chance * totalOnFace(volley.attacksOnDefense, face);
    });
  }
}
