import type { Counter } from '@skald/engine/rules';
import type { EventData, TacticsEvent } from '../battle/events';
import { findCombatant } from '../battle/roster';
import type { Combatant, TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { lootTableOf } from '../loot/drops';
import { expectedLoot } from '../loot/expected';

export function count(
  counter: Counter,
  { type, data }: TacticsEvent,
  state: TacticsState,
  content: TacticsContent,
): void {
  switch (type) {
    case 'CombatantSpawned':
      counter.fighter({ teamId: data.combatant.teamId, ...breedOf(data.combatant) });
      return;
    case 'AbilityUsed':
      counter.use('ability', data.abilityId);
      return;
    case 'ItemUsed':
      counter.use('item', data.itemId);
      return;
    case 'ComboCompleted':
      counter.use('combo', data.comboId);
      return;
    case 'ZoneCreated':
      counter.use('zone', data.zoneId);
      return;
    case 'StatusApplied':
      counter.use('status', data.statusId);
      return;
    case 'DamageDealt':
      countDamage(counter, data);
      return;
    case 'LootDropped':
      for (const [id, dropped] of Object.entries(data.currency)) counter.loot('currency', id, { dropped });
      for (const { itemId, quantity } of data.items) counter.loot('item', itemId, { dropped: quantity });
      countExpected(counter, content, findCombatant(state, data.combatantId));
      return;
    case 'NothingDropped':
      countExpected(counter, content, findCombatant(state, data.combatantId));
      return;
    default:
      return;
  }
}

/** As it entered the battle, whatever it turns into. Only a team that lasts long enough gets its summons. */
function breedOf({ classId, monsterId, summonerId }: Combatant): { kind: string; id: string } {
  if (classId !== null) return { kind: 'class', id: classId };
  return { kind: summonerId === null ? 'monster' : 'summons', id: monsterId ?? '' };
}

/** A combo's finishing blow counts for the combo and for its ability. */
function countDamage(counter: Counter, data: EventData<'DamageDealt'>): void {
  const { source, sourceId, factors = [], amount, overkill = 0 } = data;
  if (sourceId !== undefined) counter.damage(source, sourceId, amount - overkill);
  for (const factor of factors) {
    const isAnother = factor.source === 'combo' && (source !== 'combo' || factor.sourceId !== sourceId);
    if (isAnother && factor.sourceId !== undefined) {
      counter.damage('combo', factor.sourceId, amount - overkill);
    }
  }
}

function countExpected(counter: Counter, content: TacticsContent, monster: Combatant | undefined): void {
  const { monsterId = null, tierId = null } = monster ?? {};
  const table = monsterId === null ? undefined : lootTableOf(content, monsterId);
  if (!table || tierId === null) return;
  for (const { kind, id, expected } of expectedLoot(table, content.tiers.get(tierId).lootMultiplier)) {
    counter.loot(kind, id, { expected });
  }
}
