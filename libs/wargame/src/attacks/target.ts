import type { Model } from '../battle/state';
import { entryAt } from '../entry-at';
import type { TargetView } from '../rules/conditions';
import { isAlive } from '../units/fighter';
import type { Fighter } from '../units/fighter';

export function viewOfUnit({ sheet, models }: Fighter): TargetView {
  const toughnesses: number[] = [];
  const keywords: string[] = [];
  let defense: number | undefined;
  let heroDefense = 6;
  sheet.models.forEach((kind, index) => {
    if (!isAlive(models, index)) return;
    toughnesses.push(entryAt(models, index).maxWounds);
    for (const keyword of kind.keywords) if (!keywords.includes(keyword)) keywords.push(keyword);
    if (kind.isHero) heroDefense = kind.profile.defense;
    else defense ??= kind.profile.defense;
  });
  if (sheet.kinds.length > 1) toughnesses.sort((a, b) => a - b);
  const toughness = toughnesses[(toughnesses.length - 1) >> 1] ?? 0;
  return { models: toughnesses.length, defense: defense ?? heroDefense, toughness, keywords };
}

/** One model as a unit of its own. */
export function viewOfModel({ sheet, models }: Fighter, index: number): TargetView {
  const { profile, keywords } = entryAt(sheet.models, index);
  return { models: 1, defense: profile.defense, toughness: entryAt(models, index).maxWounds, keywords };
}

export function findLivingModel(models: readonly Model[], modelId: string): number | undefined {
  const index = models.findIndex(({ id, woundsLeft }) => id === modelId && woundsLeft > 0);
  return index < 0 ? undefined : index;
}

/** A hero, else the best-armed model: the one with the most attacks, each counted once more for every weapon rule. */
export function choicestModel({ sheet, models }: Fighter): number {
  const worth = sheet.models.map(({ isHero }): number => (isHero ? 1e9 : 0));
  for (const { weapon, carriers } of sheet.armaments) {
    const each = weapon.attacks * (1 + (weapon.rules?.length ?? 0));
    for (const model of carriers) worth[model] = entryAt(worth, model) + each;
  }
  const living = worth.map((value, index) => (isAlive(models, index) ? value : -1));
  return living.indexOf(Math.max(...living));
}
