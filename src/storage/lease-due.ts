import type { ReadModels } from './read-models';

/** A server that takes a row and dies, or fails, keeps the others from it for this long. */
const LEASE_MS = 5000;

/** Takes rows whose `wake_at` has come, by putting it off. The lease only saves work: doing it twice must be safe. */
export async function leaseDue(
  db: ReadModels,
  table: 'battles' | 'pending_rewards',
  limit: number,
): Promise<{ battle_id: string; version: number }[]> {
  const now = Date.now();
  // Looking first spares the database a write on each poll that finds nothing.
  const due = await db
    .selectFrom(table)
    .select('battle_id')
    .where('wake_at', '<=', now)
    .orderBy('wake_at')
    .limit(limit)
    .execute();
  if (due.length === 0) return [];
  return db
    .updateTable(table)
    .set({ wake_at: now + LEASE_MS })
    .where(
      'battle_id',
      'in',
      due.map((row) => row.battle_id),
    )
    .where('wake_at', '<=', now)
    .returning(['battle_id', 'version'])
    .execute();
}
