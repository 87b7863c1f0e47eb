import type { Board } from '../battle/board';
import { areAllies } from '../battle/roster';
import type { Combatant, Zone } from '../battle/state';
import type { TacticsContent } from '../content/content';
import type { ZoneDefinition } from './definition';

/** The parts of a zone that apply to one combatant. */
export interface Influence {
  readonly damage: string | undefined;
  readonly healing: string | undefined;
  readonly statusId: string | undefined;
  readonly terrain: ZoneDefinition['terrainModifier'];
  /** It deals damage or lands a debuff, so it is worth walking around. */
  readonly isHarmful: boolean;
}

/** What a zone does to a combatant; undefined when that is nothing. */
export function influenceOf(
  content: TacticsContent,
  laid: Pick<Zone, 'zoneId' | 'teamId' | 'side'>,
  combatant: Combatant,
): Influence | undefined {
  const zone = content.zones.get(laid.zoneId);
  const isAlly = areAllies(laid, combatant);
  if (!(isAlly ? zone.affectsFriendly : zone.affectsEnemy)) return undefined;

  const takesSides = zone.effectType === 'Mixed' && zone.affectsFriendly && zone.affectsEnemy;
  const isPrey =
    zone.monsterTypes.length === 0 || zone.monsterTypes.some((tag) => combatant.tags.includes(tag));
  const harms = isPrey && !(takesSides && isAlly);
  const helps = !takesSides || isAlly;
  const isDebuff =
    zone.statusEffectId !== undefined && content.statuses.get(zone.statusEffectId).category === 'debuff';

  const damage = harms ? zone.damageValue : undefined;
  const healing = helps ? zone.healValue : undefined;
  const statusId = (isDebuff ? harms : helps) ? zone.statusEffectId : undefined;
  const terrain = harms ? zone.terrainModifier : undefined;
  if ((damage ?? healing ?? statusId ?? terrain) === undefined) return undefined;
  return { damage, healing, statusId, terrain, isHarmful: damage !== undefined || (harms && isDebuff) };
}

/** Whether a zone deals damage to its caster's enemies, or lands a debuff on them. */
export function harmsEnemies(content: TacticsContent, zoneId: string): boolean {
  const { affectsEnemy, damageValue, statusEffectId = '' } = content.zones.get(zoneId);
  return (
    affectsEnemy &&
    (damageValue !== undefined || content.statuses.find(statusEffectId)?.category === 'debuff')
  );
}

/** The active zones whose influence on a combatant matches. */
export function zonesWhere(
  { state, content }: Board,
  combatant: Combatant,
  matches: (influence: Influence) => boolean,
): readonly Zone[] {
  if (state.zones.length === 0) return state.zones;
  return state.zones.filter((zone) => {
    const influence = influenceOf(content, zone, combatant);
    return influence !== undefined && matches(influence);
  });
}
