import { Inject, Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import { BrokenLaw, shorten } from '@skald/engine';
import { StoreUnavailable, VersionConflict } from '@skald/event-store';
import { sql } from 'kysely';
import type { Logger } from 'pino';
import { LOGGER, READ_MODELS } from '../../injection';
import { BackgroundWork } from '../../operations/background-work';
import { Metrics } from '../../operations/metrics';
import { asRejection, codeOfLaw } from '../../requests/as-rejection';
import type { Caller } from '../../requests/caller';
import type { ReadModels, Tables } from '../../storage/read-models';
import type { Stall } from './stall';

type Row = Tables['stalls'];

const FIRST_WAIT_MS = 5000;
const LONGEST_WAIT_MS = 3_600_000;
const COUNT_MS = 2000;

/** Where each kind of work is due. */
const TABLE_OF = { turn: 'battles', rewards: 'pending_rewards' } as const;

/** Of a row of `stalls`. So work that succeeds has nothing to clear. */
export const IS_STILL_DUE = sql<boolean>`(${sql.join(
  Object.entries(TABLE_OF).map(
    ([work, table]) => sql`stalls.work = ${sql.lit(work)} AND EXISTS (SELECT 1 FROM ${sql.table(table)} AS due
      WHERE due.battle_id = stalls.battle_id AND due.version = stalls.version)`,
  ),
  sql` OR `,
)})`;

/** Keeps account of the server's own work that fails for a cause in the battle, and puts it off for longer each time. */
@Injectable()
export class Stalls implements OnModuleInit {
  /** As of the last count. */
  private battleIds = new Set<string>();
  private hasRetried = false;

  constructor(
    @Inject(READ_MODELS) private readonly db: ReadModels,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly background: BackgroundWork,
    metrics: Metrics,
  ) {
    metrics.gauge(
      'skald_stalled_battles',
      'Battles with a turn or rewards that fail',
      () => this.battleIds.size,
    );
  }

  onModuleInit(): void {
    this.background.every(COUNT_MS, 'Counting stalled battles', () => this.takeStock());
  }

  /** For work that was leased at `version`. After an outage or a lost race, the lease's end is soon enough to try again. */
  async noteFailure(work: Row['work'], battleId: string, version: number, error: unknown): Promise<void> {
    if (error instanceof StoreUnavailable || error instanceof VersionConflict) return;
    await this.putOff(work, battleId, version, error).catch((err: unknown) => {
      this.logger.warn({ err, battleId }, 'A stalled battle could not be noted');
    });
  }

  private async putOff(work: Row['work'], battleId: string, version: number, error: unknown): Promise<void> {
    const earlier = await this.db
      .selectFrom('stalls')
      .select(['since', 'failures'])
      .where((row) => row.and({ battle_id: battleId, work, version }))
      .executeTakeFirst();
    const { since, failures } = earlier ?? { since: Date.now(), failures: 0 };
    const retryAt = Date.now() + Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS);
    const stall = { version, ...causeOf(error), since, failures: failures + 1, retry_at: retryAt };
    await this.db
      .insertInto('stalls')
      .values({ battle_id: battleId, work, ...stall })
      .onConflict((conflict) => conflict.columns(['battle_id', 'work']).doUpdateSet(stall))
      .execute();
    this.battleIds.add(battleId);
    await this.wakeAt(retryAt, { battle_id: battleId, work, version });
    if (!earlier) this.logger.warn({ battleId, work, code: stall.code }, 'A battle is stalled');
  }

  /** Spares the database a look for nearly every battle. It learns of another server's finding within moments. */
  mayHave(battleId: string): boolean {
    return this.battleIds.has(battleId);
  }

  /** By battle, for battles at these versions. Of one that has both, its turn's. */
  async of(
    battles: readonly { battleId: string; version: number }[],
    caller: Caller,
  ): Promise<Map<string, Stall>> {
    const versions = new Map(battles.map(({ battleId, version }) => [battleId, version]));
    if (versions.size === 0) return new Map();
    const rows = await this.db
      .selectFrom('stalls')
      .selectAll()
      .where('battle_id', 'in', [...versions.keys()])
      .where(IS_STILL_DUE)
      .orderBy('work')
      .execute();
    // A battle may have moved on before the list knows.
    const current = rows.filter((row) => row.work !== 'turn' || row.version === versions.get(row.battle_id));
    return new Map(current.map((row) => [row.battle_id, stallOf(row, caller)]));
  }

  private async takeStock(): Promise<void> {
    const rows = await this.db
      .selectFrom('stalls')
      .select(['battle_id', 'work', 'version', IS_STILL_DUE.as('is_due')])
      .execute();
    const due = rows.filter((row) => row.is_due);
    this.battleIds = new Set(due.map((row) => row.battle_id));
    if (due.length < rows.length) {
      await this.db
        .deleteFrom('stalls')
        .where(sql<boolean>`NOT ${IS_STILL_DUE}`)
        .execute();
    }
    // A server that has just started may have the secret or the mended rules that they wait for.
    if (!this.hasRetried) for (const row of due) await this.wakeAt(Date.now(), row);
    this.hasRetried = true;
  }

  private async wakeAt(time: number, row: Pick<Row, 'battle_id' | 'work' | 'version'>): Promise<void> {
    await this.db
      .updateTable(TABLE_OF[row.work])
      .set({ wake_at: time })
      .where('battle_id', '=', row.battle_id)
      .where('version', '=', row.version)
      .execute();
  }
}

function stallOf(row: Row, { role }: Caller): Stall {
  return {
    work: row.work,
    code: row.code,
    detail: role === 'operator' ? row.detail : row.summary,
    since: new Date(row.since).toISOString(),
    failures: row.failures,
    retryAt: new Date(row.retry_at).toISOString(),
  };
}

function causeOf(error: unknown): Pick<Row, 'code' | 'detail' | 'summary'> {
  if (error instanceof BrokenLaw) {
    // A rule's own words may hold anything, and PostgreSQL refuses a NUL.
    const detail = shorten(error.message, 1000).replaceAll('\0', '');
    return { code: codeOfLaw(error), detail, summary: error.summary };
  }
  const { code = 'internal-error', message = 'the server failed; its log has the cause' } =
    asRejection(error) ?? {};
  return { code, detail: message, summary: message };
}
