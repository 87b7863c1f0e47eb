import { meanOfDice } from '@skald/engine/rules';
import { areAllies, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { distance } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { covers } from '../grid/shapes';
import type { Direction, Footprint } from '../grid/shapes';
import { hasLineOfSight } from '../grid/sight';
import { statusOn } from '../statuses/modifiers';
import { influenceOf } from '../zones/influence';
import type { Outlook } from './outlook';
import { hindrance, statusWorth } from './status-worth';

/** People walk out of what hurts them, and stay in what helps. */
const TICKS = { harmful: 1.25, helpful: 2 };

/** How much good laying a zone would do its caster's side. */
export function zoneWorth(
  outlook: Outlook,
  caster: Combatant,
  zoneId: string,
  center: Cell,
  direction: Direction,
): number {
  const { state, content } = outlook;
  const { shape, radius, terrainModifier, affectsEnemy } = content.zones.get(zoneId);
  const footprint = { shape, radius, center, direction };
  const alike = state.zones.filter((zone) => zone.zoneId === zoneId && areAllies(zone, caster));
  let worth =
    terrainModifier === 'ObscuredTerrain' && affectsEnemy && alike.length === 0
      ? screenWorth(outlook, caster, footprint)
      : 0;
  for (const other of state.combatants) {
    const { x, y } = other.position;
    if (!covers(footprint, x, y) || !isStanding(other) || alike.some((zone) => covers(zone, x, y))) continue;
    const good = worthOfStanding(outlook, { zoneId, teamId: caster.teamId, side: caster.side }, other);
    worth += areAllies(other, caster) ? good : -good;
  }
  return worth;
}

/** To someone inside it. */
export function worthOfStanding(
  outlook: Outlook,
  zone: Parameters<typeof influenceOf>[1],
  visitor: Combatant,
): number {
  const { content } = outlook;
  const influence = influenceOf(content, zone, visitor);
  if (!influence) return 0;
  const { healing, statusId, terrain, isHarmful } = influence;
  const { duration, effectType } = content.zones.get(zone.zoneId);
  const ticks = Math.min(duration, isHarmful ? TICKS.harmful : TICKS.helpful);
  let worth = -Math.min(visitor.health, outlook.harmOfZone(zone, visitor) * ticks);
  if (healing !== undefined) worth += outlook.relief(visitor, meanOfDice(content.dice(healing)) * ticks);
  if (statusId !== undefined && (statusOn(visitor, statusId)?.remainingDuration ?? 0) === 0) {
    worth += statusWorth(outlook, visitor, statusId, ticks) * (effectType === 'Terrain' ? 0.5 : 1);
  }
  return terrain === 'DifficultTerrain' || terrain === 'DangerousTerrain'
    ? worth - hindrance(outlook, visitor, 0.4)
    : worth;
}

/** The shots that a fog would spoil. */
function screenWorth(outlook: Outlook, caster: Combatant, fog: Footprint): number {
  const { grid, combatants } = outlook.state;
  const friends = combatants.filter((one) => isStanding(one) && areAllies(one, caster));
  let worth = 0;
  for (const enemy of combatants) {
    if (!isStanding(enemy) || areAllies(enemy, caster)) continue;
    const { threat, range } = outlook.prowessOf(enemy);
    if (range === 1) continue;
    const marks = friends.filter(
      ({ position }) =>
        distance(position, enemy.position) <= range + 2 && hasLineOfSight(grid, enemy.position, position),
    );
    const hidden = marks.filter(
      ({ position }) => !hasLineOfSight(grid, enemy.position, position, (x, y) => covers(fog, x, y)),
    );
    if (hidden.length > 0) worth += (threat * hidden.length) / marks.length;
  }
  return worth;
}
