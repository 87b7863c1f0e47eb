import { Injectable } from '@nestjs/common';
import { sql } from 'kysely';
import { originOn } from '../battles/log/append-note';
import { battleIdOf } from '../battles/log/battle-log';
import { Projects } from '../projections/projector';
import type { Batch, Projection } from '../projections/projector';
import { idsOfKind } from '../storage/markers';
import type { Erased } from '../storage/markers';
import type { ReadModels } from '../storage/read-models';
import { changeTotals } from './report-totals';
import type { CountedBattle } from './report-totals';

/**
 * Notes which battles the reports lack. Counting one takes its state, and so a fold of its whole log, which is done
 * apart so that it holds up no other projection.
 */
@Injectable()
@Projects({ readsOthers: true })
export class CountsProjection implements Projection {
  async apply(db: ReadModels, { events }: Batch): Promise<void> {
    const battleIds = events.flatMap((event) =>
      event.type === 'BattleEnded' || originOn(event) ? (battleIdOf(event.stream) ?? []) : [],
    );
    if (battleIds.length === 0) return;
    await sql`INSERT INTO uncounted (battle_id, version, wake_at)
      SELECT battle_id, 0, CASE status WHEN 'ended' THEN 0 END FROM battles WHERE battle_id IN (${sql.join(battleIds)})
      ON CONFLICT (battle_id) DO UPDATE SET wake_at = excluded.wake_at`.execute(db);
  }

  async forget(db: ReadModels, erased: readonly Erased[]): Promise<void> {
    const battleIds = idsOfKind('battle', erased);
    if (battleIds.length === 0) return;
    await db.deleteFrom('uncounted').where('battle_id', 'in', battleIds).execute();
    await changeTotals(db, await takeCounts(db, battleIds), []);
  }
}

/** Removes these battles' counts, and returns them. */
export async function takeCounts(db: ReadModels, battleIds: readonly string[]): Promise<CountedBattle[]> {
  const rows = await db
    .deleteFrom('battle_counts')
    .where('battle_id', 'in', battleIds)
    .returning('counts')
    .execute();
  return rows.map(({ counts }) => JSON.parse(counts) as CountedBattle);
}
