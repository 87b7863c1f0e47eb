import { formatPath } from '@skald/engine/rules';
import type { Path } from '@skald/engine/rules';
import type { ForgeRow, ForgeUpgrade } from './army-forge-file';
import { cleanName } from './army-forge-outfit';
import { quote } from './list-entries';

const XP_PER_LEVEL = 5;
const LEVEL_POINTS = 5;
const HERO_LEVEL_POINTS = 15;

/** Whether a rule's name is that of one which makes a hero. */
export type HeroTest = (rule: string) => boolean;

/** A row's points, with its upgrades and its campaign levels. */
export function pointsOfRow(row: ForgeRow, makesHero: HeroTest): number {
  const { cost, xp, rules, specialRules, selectedUpgrades } = row;
  const isHero = (rules ?? specialRules ?? []).some(({ name }) => makesHero(name));
  const levels = Math.floor((xp ?? 0) / XP_PER_LEVEL) * (isHero ? HERO_LEVEL_POINTS : LEVEL_POINTS);
  return (selectedUpgrades ?? []).reduce(
    (total, upgrade) => total + (priceOf(upgrade, row) ?? 0),
    cost + levels,
  );
}

/** Each by its name if it has one, and by its place. */
export function unpricedUpgradesOf(row: ForgeRow, path: Path): string[] {
  return (row.selectedUpgrades ?? []).flatMap((upgrade, index) => {
    if (priceOf(upgrade, row) !== undefined) return [];
    const label = labelOf(upgrade);
    return `the upgrade ${label && `${quote(label)} `}at ${formatPath([...path, 'selectedUpgrades', index])}`;
  });
}

function priceOf({ option }: ForgeUpgrade, { id }: ForgeRow): number | undefined {
  return option.costs?.find(({ unitId }) => String(unitId) === String(id))?.cost ?? option.cost ?? undefined;
}

function labelOf({ upgrade, option }: ForgeUpgrade): string {
  const gains = (option.gains ?? []).flatMap(({ name }) => name ?? []).join(', ');
  return [option.label, gains, upgrade?.label].map((label) => cleanName(label ?? '')).find(Boolean) ?? '';
}
