import type { CommittedEvent } from '../event-store';
import type { KurrentDbConnection } from './kurrentdb-connection';
import { SETTINGS_EVENT } from './kurrentdb-records';

/** Raises the stream's `$tb`, which hides what is before that revision at once, and lets a scavenge remove it. */
export async function hideBefore(
  connection: KurrentDbConnection,
  stream: string,
  keptVersion: number,
): Promise<void> {
  const [settingsStream, $tb] = [`$$${stream}`, keptVersion - 1];
  for (;;) {
    const latest = (await connection.read(settingsStream, 0, Number.MAX_SAFE_INTEGER)).at(-1)?.event;
    // An operator may have given the stream an ACL.
    const settings = JSON.parse(latest?.data ?? '{}') as { $tb?: number };
    if ((settings.$tb ?? 0) >= $tb) return;
    const event = { type: SETTINGS_EVENT, data: JSON.stringify({ ...settings, $tb }) };
    const expected = latest?.version ?? 0;
    if ((await connection.append(settingsStream, expected, [event])) === expected) return;
  }
}

/** `$all` goes on giving hidden events until they are scavenged, and only their own streams can tell. */
export async function withoutHidden(
  connection: KurrentDbConnection,
  events: readonly CommittedEvent[],
): Promise<CommittedEvent[]> {
  const lowest = new Map(events.toReversed().map(({ stream, version }) => [stream, version]));
  const firstKept = new Map(
    await Promise.all(
      [...lowest].map(async ([stream, version]) => {
        const [first] = await connection.read(stream, version - 1, 1);
        return [stream, first?.event.version ?? 0] as const;
      }),
    ),
  );
  return events.filter(({ stream, version }) => version >= (firstKept.get(stream) ?? 0));
}
