import type { Counter } from '@skald/engine/rules';
import type { WargameEvent } from '../battle/events';
import { unitById } from '../battle/state';
import type { WargameState } from '../battle/state';

/** Armies come with the set-up and not from content, so units, weapons and spells go by their names. */
export function count(counter: Counter, { type, data }: WargameEvent, state: WargameState): void {
  switch (type) {
    case 'ArmyMustered':
      for (const { unitId } of data.units) {
        counter.fighter({ teamId: data.teamId, kind: 'unit', id: unitById(state, unitId).name });
      }
      return;
    case 'HitsRolled':
      counter.use('weapon', data.weapon);
      return;
    case 'SpellCast':
      counter.use('spell', data.name);
      return;
    case 'WoundsAllocated':
      if (data.cause === 'spell') counter.damage('spell', data.source, data.taken);
      else if (data.cause === 'shooting' || data.cause === 'melee') {
        counter.damage('weapon', data.source, data.taken);
      }
      return;
    default:
      return;
  }
}
