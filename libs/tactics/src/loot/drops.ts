import type { EventData } from '../battle/events';
import type { Departure, Fight } from '../battle/fight';
import { billionthsOf, CERTAIN, drawSeveral, rollBetween, succeeded } from '../battle/rolls';
import type { TacticsContent } from '../content/content';
import { scale } from '../damage/arithmetic';
import { addAmounts, addItems, isEmpty } from '../items/belongings';
import type { LootTable } from './definition';

export function lootTableOf(content: TacticsContent, monsterId: string): LootTable | undefined {
  const { lootTable, lootTableId } = content.monsters.get(monsterId);
  return lootTableId === undefined ? lootTable : content.lootTables.get(lootTableId);
}

export function dropLoot(fight: Fight, { combatant, creditedTeamId: teamId }: Departure): void {
  const { content, dice } = fight;
  const { id: combatantId, monsterId, tierId, summonerId } = combatant;
  if (teamId === null || monsterId === null || tierId === null || summonerId !== null) return;
  const table = lootTableOf(content, monsterId);
  if (!table || !fight.hasRoom()) return;

  const { lootMultiplier } = content.tiers.get(tierId);
  const rolls: EventData<'LootDropped'>['rolls'] = [];
  const drops = (id: string, dropChance: number): boolean => {
    const chance = billionthsOf(dropChance, lootMultiplier);
    if (chance === 0 || chance === CERTAIN) return chance === CERTAIN;
    const roll = fight.rolls.chance(chance);
    rolls.push({ id, ...roll });
    return succeeded(roll);
  };

  let currency: Record<string, number> = {};
  for (const { currencyId, dropChance, minAmount, maxAmount } of table.currencyDrops) {
    if (!drops(currencyId, dropChance)) continue;
    currency = addAmounts(currency, {
      [currencyId]: scale(rollBetween(dice, minAmount, maxAmount), lootMultiplier),
    });
  }
  const successes = table.entries.filter(({ itemId, dropChance }) => drops(itemId, dropChance));
  const stacks = drawSeveral(dice, successes, table.maxDrops ?? Infinity, ({ weight }) => weight).map(
    ({ itemId, minQuantity, maxQuantity }) => ({
      itemId,
      quantity: rollBetween(dice, minQuantity, maxQuantity),
    }),
  );

  const loot = { currency, items: addItems([], stacks) };
  if (isEmpty(loot)) fight.emit({ type: 'NothingDropped', data: { combatantId, rolls } });
  else fight.emit({ type: 'LootDropped', data: { combatantId, teamId, ...loot, rolls } });
}
