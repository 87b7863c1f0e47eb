import { Inject, Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import { BattleCounter, openingIn, Rulesets } from '@skald/engine';
import type { Envelope } from '@skald/engine';
import { StoreUnavailable } from '@skald/event-store';
import { sql } from 'kysely';
import type { RawBuilder } from 'kysely';
import type { Logger } from 'pino';
import { passes } from '../battles/list/battle-filter';
import type { BattleFilterDto, BattleRow } from '../battles/list/battle-filter';
import type { Listing } from '../battles/list/battle-list.projection';
import { BattleLog } from '../battles/log/battle-log';
import { ContentLibrary } from '../content/content-library';
import { LOGGER, READ_MODELS } from '../injection';
import { BackgroundWork } from '../operations/background-work';
import { Shutdown } from '../operations/shutdown';
import { Projector } from '../projections/projector';
import { SpareTime } from '../scheduling/spare-time';
import { leaseDue } from '../storage/lease-due';
import { isGone } from '../storage/markers';
import type { ReadModels } from '../storage/read-models';
import { insertRows, selectRows } from '../storage/select-rows';
import { takeCounts } from './counts.projection';
import { changeTotals } from './report-totals';
import type { CountedBattle } from './report-totals';

const POLL_MS = 500;
/** Battles share most of their totals' rows, so they are saved together. */
const GROUP = 100;
/** Less than a lease. */
const GROUP_MS = 2000;
/** A battle that cannot be counted is damaged, or has rules that this server lacks. */
const RETRY_MS = 3_600_000;
const CLAIM = { owner: 'counting' };

interface Folded {
  readonly row: BattleRow;
  readonly version: number;
  readonly counted: CountedBattle;
}

/**
 * Counts battles for the reports, in spare time: each once it has ended, and a running one only when a report asks, so
 * that commands pay nothing for it. Counting a battle again replaces what it added, so any server may, at any time.
 */
@Injectable()
export class CountingProcess implements OnModuleInit {
  constructor(
    @Inject(READ_MODELS) private readonly db: ReadModels,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly log: BattleLog,
    private readonly library: ContentLibrary,
    private readonly rulesets: Rulesets,
    private readonly projector: Projector,
    private readonly spareTime: SpareTime,
    private readonly background: BackgroundWork,
    private readonly shutdown: Shutdown,
  ) {}

  onModuleInit(): void {
    this.background.every(POLL_MS, 'Counting battles for the reports', () => this.countEnded());
  }

  /** Brings the battles that pass a filter up to date, until a time. Returns how many are left. */
  async catchUp(filter: BattleFilterDto, until: number): Promise<number> {
    const behind = sql`FROM uncounted CROSS JOIN battles WHERE battles.battle_id = uncounted.battle_id
      AND (battles.version > uncounted.version OR status = 'ended') AND ${passes(filter)}`;
    let after = '';
    do {
      const { rows } = await sql<BattleRow>`SELECT battles.* ${behind} AND uncounted.battle_id > ${after}
        ORDER BY uncounted.battle_id LIMIT ${GROUP}`.execute(this.db);
      if (rows.length === 0) break;
      after = await this.count(rows, until);
    } while (Date.now() < until);
    if (after === '') return 0;
    const { rows } = await sql<{ count: number }>`SELECT count(*) AS count ${behind}`.execute(this.db);
    return rows[0]?.count ?? 0;
  }

  private async countEnded(): Promise<void> {
    const isLoaded: RawBuilder<boolean> = sql`EXISTS (SELECT 1 FROM battles
      WHERE battles.battle_id = uncounted.battle_id AND ruleset || '' IN (${sql.join(this.rulesets.ids)}))`;
    while (!this.shutdown.hasBegun) {
      const due = (await leaseDue(this.db, 'uncounted', GROUP, isLoaded)).map((row) => row.battle_id);
      if (due.length === 0) return;
      const rows = await this.db.selectFrom('battles').selectAll().where('battle_id', 'in', due).execute();
      await this.count(rows, Date.now() + GROUP_MS);
      if (due.length < GROUP) return;
    }
  }

  /** Counts at least one, and returns the id of the last that it tried. */
  private async count(rows: readonly BattleRow[], until: number): Promise<string> {
    const folded: Folded[] = [];
    let last = '';
    for (const row of rows) {
      last = row.battle_id;
      await this.fold(row).then(
        (one) => folded.push(one),
        (error: unknown) => this.putOff(row, error),
      );
      if (Date.now() > until || this.shutdown.hasBegun) break;
    }
    if (folded.length > 0) await this.projector.betweenBatches((db) => save(db, folded));
    return last;
  }

  /** From the events as they are stored, unchecked: an audit of the dice has most to say of a log that was changed. */
  private async fold(row: BattleRow): Promise<Folded> {
    let counter: BattleCounter | undefined;
    let version = 0;
    for await (const page of this.log.pages(row.battle_id, 0, row.version, CLAIM)) {
      for (const { data } of page) {
        const envelope = JSON.parse(data) as Envelope;
        if (counter) counter.push(envelope);
        else counter = await this.counterFor(envelope);
      }
      version += page.length;
    }
    if (!counter || version < row.version) throw new Error('its log was cut short');

    const finishing = counter.finish({
      isImport: (JSON.parse(row.listing) as Listing).origin === 'imported',
    });
    let step = finishing.next();
    for (; !step.done; step = finishing.next()) await this.spareTime.step(CLAIM);
    const { ruleset, content_hash: contentHash, practice } = row;
    return { row, version, counted: { ruleset, contentHash, practice: practice === 1, ...step.value } };
  }

  private async counterFor(first: Envelope): Promise<BattleCounter> {
    const opening = openingIn(first);
    const ruleset = this.rulesets.pinnedBy(opening);
    return new BattleCounter(ruleset, (await this.library.pinnedBy(ruleset, opening)).compiled, first);
  }

  private async putOff({ battle_id: battleId }: BattleRow, error: unknown): Promise<void> {
    if (error instanceof StoreUnavailable) throw error;
    if (isGone(error)) return;
    this.logger.warn({ err: error, battleId }, 'A battle could not be counted for the reports');
    await this.db
      .updateTable('uncounted')
      .set({ wake_at: Date.now() + RETRY_MS })
      .where('battle_id', '=', battleId)
      .where('wake_at', 'is not', null)
      .execute();
  }
}

async function save(db: ReadModels, folded: readonly Folded[]): Promise<void> {
  const places = folded.map(({ row, version }) => ({ id: row.battle_id, seq: row.seq, version }));
  // Meanwhile a battle may have been counted further, or erased, and even imported again.
  const { rows } = await sql<{ id: string }>`SELECT folded.id
    FROM (${selectRows(db, { id: 'text', seq: 'bigint', version: 'bigint' }, places)}) AS folded
    CROSS JOIN uncounted CROSS JOIN battles
    WHERE uncounted.battle_id = folded.id AND uncounted.version <= folded.version
      AND battles.battle_id = folded.id AND battles.seq = folded.seq`.execute(db);
  const ids = rows.map(({ id }) => id);
  if (ids.length === 0) return;
  const fresh = folded.filter(({ row }) => ids.includes(row.battle_id));

  await changeTotals(
    db,
    await takeCounts(db, ids),
    fresh.map(({ counted }) => counted),
  );
  const counts = fresh.map(({ row, counted }) => ({
    battle_id: row.battle_id,
    counts: JSON.stringify(counted),
  }));
  await insertRows(db, 'battle_counts', { battle_id: 'text', counts: 'text' }, counts);

  const done = fresh.flatMap(({ row }) => (row.status === 'ended' ? row.battle_id : []));
  if (done.length > 0) await db.deleteFrom('uncounted').where('battle_id', 'in', done).execute();
  const running = fresh.flatMap(({ row, version }) =>
    row.status === 'ended' ? [] : { battle_id: row.battle_id, version, wake_at: null },
  );
  const columns = { battle_id: 'text', version: 'bigint', wake_at: 'bigint' } as const;
  await insertRows(db, 'uncounted', columns, running, '(battle_id) DO UPDATE SET version = excluded.version');
}
