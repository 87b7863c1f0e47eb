import { textOfEnvelope } from '@skald/engine';
import type { Envelope } from '@skald/engine';
import { reseal } from '@skald/engine/testing';
import type { Server } from './server';
import { withStoreFile } from './store-file';

/** Runs SQL in which `WHERE mine` picks the battle's events. */
export function tamper(server: Server, { id }: { id: string }, ...statements: string[]): void {
  withStoreFile(server, (db) =>
    db.exec(statements.join(';').replaceAll('WHERE mine', `WHERE stream = 'battle-${id}'`)),
  );
}

/** Stores edited events with every hash recomputed. Without the secret, old signatures and MACs are all that a forger has. */
export function storeResealed(server: Server, events: Envelope[]): void {
  const [{ battleId }] = events;
  withStoreFile(server, (db) => {
    const update = db.prepare('UPDATE events SET data = ? WHERE stream = ? AND version = ?');
    for (const [i, envelope] of reseal(battleId, events).entries()) {
      update.run(
        textOfEnvelope({ ...envelope, signature: events[i].signature }),
        `battle-${battleId}`,
        i + 1,
      );
    }
  });
}

/** Where a log can be cut so that what is left is sound in itself. */
export function endOfAppendBefore(server: Server, { id }: { id: string }, version: number): number {
  const query = 'SELECT max(version) FROM events WHERE stream = ? AND version < ? AND metadata IS NOT NULL';
  return withStoreFile(server, (db) => db.prepare(query).pluck().get(`battle-${id}`, version) as number);
}
