import { z } from 'zod';
import { abilityEvents } from '../abilities/events';
import { comboEvents } from '../combos/events';
import { damageEvents } from '../damage/events';
import { fogEvents } from '../fog/events';
import { lootEvents } from '../loot/events';
import { objectiveEvents } from '../objectives/events';
import { statusEvents } from '../statuses/events';
import { triggerEvents } from '../triggers/events';
import { turnEvents } from '../turns/events';
import { zoneEvents } from '../zones/events';

export const tacticsEventSchema = z.discriminatedUnion('type', [
  ...turnEvents,
  ...abilityEvents,
  ...damageEvents,
  ...statusEvents,
  ...comboEvents,
  ...zoneEvents,
  ...lootEvents,
  ...triggerEvents,
  ...objectiveEvents,
  ...fogEvents,
]);

export type TacticsEvent = z.infer<typeof tacticsEventSchema>;
export type EventData<Type extends TacticsEvent['type']> = Extract<TacticsEvent, { type: Type }>['data'];

export function actorOf(event: TacticsEvent): string | undefined {
  const { data } = event;
  if (event.type === 'SaveRolled' || event.type === 'SavingThrowRolled') return event.data.targetId;
  if ('actorId' in data) return data.actorId || undefined;
  if ('combatantId' in data) return data.combatantId;
  if ('casterId' in data) return data.casterId || undefined;
  return 'combatant' in data ? data.combatant.id : undefined;
}
