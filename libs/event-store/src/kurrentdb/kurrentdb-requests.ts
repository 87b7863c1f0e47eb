import type { NewEvent } from '../event-store';
import type { LogPosition } from './kurrentdb-positions';
import { AppendReq, Empty, ReadReq } from './kurrentdb-protocol';
import { identifierOf, toProposed } from './kurrentdb-records';

const { AllOptions, FilterOptions, ReadDirection, StreamOptions } = ReadReq.Options;

/** How many records the server looks through at a time. A subscription sends a checkpoint after each such step. */
const SEARCH_WINDOW = 128;

export function appendToStream(
  stream: string,
  expectedVersion: number,
  events: readonly NewEvent[],
): AppendReq[] {
  const options = new AppendReq.Options().setStreamIdentifier(identifierOf(stream));
  // Revisions count from 0.
  if (expectedVersion === 0) options.setNoStream(new Empty());
  else options.setRevision(String(expectedVersion - 1));
  return [
    new AppendReq().setOptions(options),
    ...events.map((event) => new AppendReq().setProposedMessage(toProposed(event))),
  ];
}

export function readStream(stream: string, after: number, limit: number): ReadReq {
  const from = new StreamOptions().setStreamIdentifier(identifierOf(stream)).setRevision(String(after));
  return toRequest(new ReadReq.Options().setStream(from).setCount(String(limit)).setNoFilter(new Empty()));
}

/** Unfiltered, because a filtered read goes on past its count to the next match, however far off that is. */
export function readLastRecord(): ReadReq {
  return toRequest(
    new ReadReq.Options()
      .setAll(allFrom('end'))
      .setReadDirection(ReadDirection.BACKWARDS)
      .setCount('1')
      .setNoFilter(new Empty()),
  );
}

/** Includes a record at `from`. The server is silent while it passes over other streams. */
export function readAll(prefix: string, from: LogPosition, limit: number): ReadReq {
  return toRequest(filtered(prefix, from).setCount(String(limit)));
}

export function subscribeToAll(prefix: string, after: LogPosition | 'end'): ReadReq {
  return toRequest(filtered(prefix, after).setSubscription(new ReadReq.Options.SubscriptionOptions()));
}

function filtered(prefix: string, from: LogPosition | 'end'): ReadReq.Options {
  const filter = new FilterOptions()
    .setStreamIdentifier(new FilterOptions.Expression().setPrefixList([prefix]))
    .setMax(SEARCH_WINDOW)
    .setCheckpointintervalmultiplier(1);
  return new ReadReq.Options().setAll(allFrom(from)).setFilter(filter);
}

function allFrom(from: LogPosition | 'end'): ReadReq.Options.AllOptions {
  if (from === 'end') return new AllOptions().setEnd(new Empty());
  return new AllOptions().setPosition(
    new ReadReq.Options.Position()
      .setCommitPosition(String(from.commit))
      .setPreparePosition(String(from.prepare)),
  );
}

function toRequest(options: ReadReq.Options): ReadReq {
  return new ReadReq().setOptions(
    options.setUuidOption(new ReadReq.Options.UUIDOption().setString(new Empty())),
  );
}
