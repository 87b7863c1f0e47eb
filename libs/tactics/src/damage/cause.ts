import type { Combatant } from '../battle/state';
import type { Factor, Origin, Source } from './events';

/** Where damage, healing or a status comes from. */
export interface Cause extends Origin {
  readonly actorId: string;
  readonly teamId: string;
  /** Set for what a combatant does itself. Its traits and statuses do not feed the zones and statuses it left behind. */
  readonly dealer?: Combatant;
  /** The multipliers of the combos that it finishes, of modifiers and of a save. */
  readonly factors?: readonly Factor[];
  /** Set for a zone's tick, where the rules version tells of that. */
  readonly zoneInstanceId?: string | undefined;
}

/** The fields by which an event says who did it to whom, and with what. */
export function attribution(
  { actorId, source, sourceId }: Cause,
  { id: targetId }: Pick<Combatant, 'id'>,
): { actorId: string; targetId: string; source: Source; sourceId?: string } {
  return sourceId === undefined ? { actorId, targetId, source } : { actorId, targetId, source, sourceId };
}
