import { checkRead } from './arguments';
import type { EventStore } from './event-store';
import { Grouping } from './grouping';

const SMALL_GROUP = 32;
const LARGEST_GROUP = 1000;

/**
 * Half of a crowd. Those who are answered together go on to append together, and so one half is decided while the other
 * is committed. With 64 clients, that served about a tenth more commands.
 */
function fitting({ length }: readonly string[]): number {
  return Math.min(LARGEST_GROUP, Math.max(SMALL_GROUP, Math.ceil(length / 2)));
}

/** Makes `hasEventsAfter` out of one query for the versions of many streams. */
export function groupLookup(
  versionsOf: (streams: readonly string[]) => Promise<readonly number[]>,
): EventStore['hasEventsAfter'] {
  const groups = new Grouping(versionsOf, fitting);
  return async (stream, version) => {
    checkRead(stream, version, 1);
    return (await groups.add(stream)) > version;
  };
}
