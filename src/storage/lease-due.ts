import { sql } from 'kysely';
import type { Expression, SqlBool } from 'kysely';
import { isPostgres } from './read-models';
import type { ReadModels } from './read-models';

/** A server that takes a row and dies, or fails, keeps the others from it for this long. */
const LEASE_MS = 5000;

/** Takes rows whose `wake_at` has come, by putting it off. The lease only saves work: doing it twice must be safe. */
export async function leaseDue(
  db: ReadModels,
  table: 'battles' | 'pending_rewards' | 'uncounted',
  limit: number,
  condition: Expression<SqlBool> = sql`1 = 1`,
): Promise<{ battle_id: string; version: number }[]> {
  const now = Date.now();
  const due = db
    .selectFrom(table)
    .select('battle_id')
    .where('wake_at', '<=', now)
    .where(condition)
    .orderBy('wake_at');
  // Looking first spares the database a write on each poll that finds nothing.
  if (!(await due.limit(1).executeTakeFirst())) return [];
  // Waiting for rows would deadlock with the projector, which locks them in another order.
  const free = isPostgres(db) ? due.forUpdate().skipLocked() : due;
  return db
    .updateTable(table)
    .set({ wake_at: now + LEASE_MS })
    .where('battle_id', 'in', free.limit(limit))
    .returning(['battle_id', 'version'])
    .execute();
}
