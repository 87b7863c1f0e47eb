import type { CommittedEvent, Position } from '../event-store';
import type { KurrentDbConnection } from './kurrentdb-connection';
import { formatPosition, isAfter, parsePosition } from './kurrentdb-positions';
import type { LogPosition } from './kurrentdb-positions';
import type { LogRecord } from './kurrentdb-records';
import type { Schema } from './kurrentdb-schema';

const PAGE = 1000;

/** A place in the log. Before the upgrade to schema 2 it also has the number of events up to there. */
export interface Place {
  readonly at: LogPosition;
  readonly count?: number;
}

/**
 * Gives events their `sequence`. That is a record's distance in bytes from the store's first, which no scavenge alters.
 * But schema 1 counted events, and feed cursors hold those counts. So its events are still counted, and the places of
 * any that are truncated go into a stream of their own first. No count can reach the distance of a later record.
 */
export class KurrentDbNumbering {
  readonly start: Place;

  /** Of truncated events of schema 1, by their distance. */
  private gaps: number[] = [];
  private gapsVersion = 0;

  constructor(
    private readonly connection: KurrentDbConnection,
    private readonly schema: Schema,
    private readonly gapStream: string,
  ) {
    this.start = schema.wasUpgraded
      ? { at: schema.origin.position, count: 0 }
      : { at: schema.upgrade.position };
  }

  parse(position: Position): Place {
    const [, at = position, count] = /^(.*)#(\d{1,15})$/.exec(position) ?? [];
    return { at: parsePosition(at), count: count === undefined ? undefined : Number(count) };
  }

  format({ at, count }: Place): Position {
    return formatPosition(at) + (count === undefined ? '' : `#${count}`);
  }

  sequenceAt({ at, count }: Place): number {
    return count ?? this.distanceOf(at);
  }

  /** `records` are all of the users' that the log still has between the two places. */
  async number(
    records: readonly LogRecord[],
    after: Place,
    until: LogPosition,
  ): Promise<{ events: CommittedEvent[]; end: Place }> {
    const counts = await this.countsIn(records, after, until);
    const events = records.map(({ event, position }) => {
      const distance = this.distanceOf(position);
      return { ...event, sequence: counts.get(distance) ?? distance };
    });
    const count = this.isCounted(until) ? (after.count ?? 0) + counts.size : undefined;
    return { events, end: { at: until, count } };
  }

  /** Call before truncating. */
  async keepPlacesBefore(stream: string, keptVersion: number): Promise<void> {
    for (let version = 0; this.schema.wasUpgraded;) {
      const counted = (await this.connection.read(stream, version, PAGE)).filter(
        ({ event, position }) => event.version < keptVersion && this.isCounted(position),
      );
      const last = counted.at(-1);
      if (!last) return;
      const data = JSON.stringify(counted.map(({ position }) => this.distanceOf(position)));
      for (let expected = this.gapsVersion; ;) {
        const found = await this.connection.append(this.gapStream, expected, [{ type: 'PlacesKept', data }]);
        if (found === 'too large') throw new RangeError(`${this.gapStream} cannot take ${data.length} bytes`);
        if (found === expected) break;
        expected = found;
      }
      version = last.event.version;
    }
  }

  /** By distance. The gaps are read after the records, so a record that was scavenged by then is among them. */
  private async countsIn(
    records: readonly LogRecord[],
    after: Place,
    until: LogPosition,
  ): Promise<Map<number, number>> {
    const { at, count } = after;
    if (count === undefined) return new Map();
    const [from, to] = [this.distanceOf(at), this.distanceOf(until)];
    const gaps = (await this.allGaps()).filter((gap) => gap > from && gap <= to);
    const kept = records.flatMap(({ position }) =>
      this.isCounted(position) ? this.distanceOf(position) : [],
    );
    const distances = [...new Set([...gaps, ...kept])].sort((a, b) => a - b);
    return new Map(distances.map((distance, index) => [distance, count + index + 1]));
  }

  private async allGaps(): Promise<number[]> {
    const records = await this.connection.read(this.gapStream, this.gapsVersion, Number.MAX_SAFE_INTEGER);
    const unseen = records.filter(({ event }) => event.version > this.gapsVersion);
    this.gapsVersion += unseen.length;
    if (unseen.length > 0) {
      this.gaps = this.gaps.concat(unseen.flatMap(({ event }) => JSON.parse(event.data) as number[]));
    }
    return this.gaps;
  }

  private isCounted(position: LogPosition): boolean {
    return isAfter(this.schema.upgrade.position, position);
  }

  private distanceOf({ prepare }: LogPosition): number {
    return Number(prepare - this.schema.origin.position.prepare);
  }
}
