import { checkRead } from './arguments';
import type { EventStore } from './event-store';
import { Grouping } from './grouping';

const MAX_GROUP_STREAMS = 1000;

/** Makes `hasEventsAfter` out of one query for the versions of many streams. */
export function groupLookup(
  versionsOf: (streams: readonly string[]) => Promise<readonly number[]>,
): EventStore['hasEventsAfter'] {
  const groups = new Grouping(versionsOf, () => MAX_GROUP_STREAMS);
  return async (stream, version) => {
    checkRead(stream, version, 1);
    return (await groups.add(stream)) > version;
  };
}
