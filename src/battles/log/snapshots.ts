import { Inject, Injectable } from '@nestjs/common';
import { Rulesets } from '@skald/engine';
import type { Battle } from '@skald/engine';
import { READ_MODELS } from '../../injection';
import { isSameMac, Keyring } from '../../secrets/keyring';
import type { Secret } from '../../secrets/keyring';
import { isGone } from '../../storage/markers';
import type { ReadModels, Tables } from '../../storage/read-models';
import { insertRows } from '../../storage/select-rows';
import { BattleLog } from './battle-log';
import { parseEnvelope } from './replay';
import type { Snapshot } from './replay';
import { snapshotFormatOf } from './snapshot-format';

// A load or a seek folds at most about the greater of these two, however long the battle is.
export const SNAPSHOT_INTERVAL = 500;
/** A snapshot waits until the log has grown by this many times its size. With their rows, they stay under a quarter of it. */
export const LOG_PER_SNAPSHOT = 5;

const KEY_COLUMNS = { battle_id: 'text', key_hash: 'text', version: 'bigint' } as const;

export interface SavedSnapshot extends Snapshot {
  /** A `KeyFilter` of all the keys used up to it. */
  readonly keyFilter: string;
}

/** Where a snapshot was taken. The hash tells it from one of another history, as after restoring a backup. */
export interface SnapshotMark {
  readonly version: number;
  readonly hash: string;
}

/**
 * Folded states of long battles, and the idempotency keys used up to each. Beside the keys a marker row says that
 * all of them up to that snapshot are there, so that an emptied table is never mistaken for an unused key.
 */
@Injectable()
export class Snapshots {
  constructor(
    @Inject(READ_MODELS) private readonly db: ReadModels,
    private readonly keyring: Keyring,
    private readonly log: BattleLog,
    private readonly rulesets: Rulesets,
  ) {}

  /** The latest at or before `version`, if it is genuine, in today's format and still of this log. */
  async latest(battleId: string, version = Infinity): Promise<SavedSnapshot | undefined> {
    if (version < SNAPSHOT_INTERVAL) return undefined;
    const row = await this.db
      .selectFrom('battle_snapshots')
      .select(['body', 'mac'])
      .where('battle_id', '=', battleId)
      .where('version', '<=', Math.min(version, Number.MAX_SAFE_INTEGER))
      .orderBy('version', 'desc')
      .limit(1)
      .executeTakeFirst();
    if (!row || !this.keyring.all.some((secret) => isSameMac(row.mac, macOf(secret, battleId, row.body)))) {
      return undefined;
    }
    const { format, ...snapshot } = JSON.parse(row.body) as SavedSnapshot & { format: string };
    if (format !== this.formatOf(snapshot)) return undefined;
    const [event] = await this.log.read(battleId, snapshot.battle.version - 1, 1);
    return event && parseEnvelope(event.data)?.hash === snapshot.battle.hash ? snapshot : undefined;
  }

  bodyOf(snapshot: SavedSnapshot): string {
    return JSON.stringify({ format: this.formatOf(snapshot), ...snapshot });
  }

  /**
   * Stores a snapshot with the keys used since `previous`. False, with nothing stored, when that one's keys are gone, or
   * when another server has taken one since: the battle is then to be loaded again, so that all keep to one series.
   */
  async save(
    battle: Battle,
    body: string,
    keys: ReadonlyMap<string, number>,
    previous: SnapshotMark | undefined,
  ): Promise<boolean> {
    const { battleId, version } = battle;
    const mac = macOf(this.keyring.newest, battleId, body);
    const rowOf = (name: string, at: number): Tables['battle_keys'] => ({
      battle_id: battleId,
      key_hash: name,
      version: at,
    });
    const rows = [...keys].map(([keyHash, at]) => rowOf(nameIn(eraOf(at), keyHash), at));
    rows.push(rowOf(markerOf(battle), version));
    const isSaved = await this.db.transaction().execute(async (transaction) => {
      if (previous && !(await this.lookUp(battleId, previous, undefined, transaction))) return false;
      if (previous && (await isAnyBetween(transaction, battleId, previous.version, version))) return false;
      const moved = '(battle_id, key_hash) DO UPDATE SET version = excluded.version';
      await insertRows(transaction, 'battle_keys', KEY_COLUMNS, rows, moved);
      // A battle that was folded from its start had none that could be used, and they would hide the new ones.
      if (!previous) {
        await transaction.deleteFrom('battle_snapshots').where('battle_id', '=', battleId).execute();
      }
      await transaction
        .insertInto('battle_snapshots')
        .values({ battle_id: battleId, version, body, mac })
        .onConflict((conflict) => conflict.columns(['battle_id', 'version']).doUpdateSet({ body, mac }))
        .execute();
      return true;
    });
    // The battle may have been erased, and forgotten, while it was being folded.
    await this.log.read(battleId, version - 1, 1).catch(async (error: unknown) => {
      if (isGone(error)) await forgetSnapshots(this.db, [battleId]);
      throw error;
    });
    return isSaved;
  }

  /** Where a key may have been used: a row can be of another history. Undefined when the keys up to `mark` are gone. */
  async lookUp(
    battleId: string,
    mark: SnapshotMark,
    keyHash?: string,
    db = this.db,
  ): Promise<number[] | undefined> {
    const marker = markerOf(mark);
    const names =
      keyHash === undefined
        ? []
        : Array.from({ length: eraOf(mark.version) + 1 }, (_, era) => nameIn(era, keyHash));
    const rows = await db
      .selectFrom('battle_keys')
      .select(['key_hash', 'version'])
      .where('battle_id', '=', battleId)
      .where('key_hash', 'in', [marker, ...names])
      .execute();
    if (!rows.some((row) => row.key_hash === marker)) return undefined;
    return rows.filter((row) => row.key_hash !== marker).map((row) => row.version);
  }

  private formatOf({ battle }: Snapshot): string {
    return snapshotFormatOf(this.rulesets.pinnedBy(battle));
  }
}

export async function forgetSnapshots(db: ReadModels, battleIds: readonly string[]): Promise<void> {
  for (const table of ['battle_keys', 'battle_snapshots'] as const) {
    await db.deleteFrom(table).where('battle_id', 'in', battleIds).execute();
  }
}

async function isAnyBetween(
  db: ReadModels,
  battleId: string,
  after: number,
  before: number,
): Promise<boolean> {
  const row = await db
    .selectFrom('battle_snapshots')
    .select('version')
    .where('battle_id', '=', battleId)
    .where('version', '>', after)
    .where('version', '<', before)
    .executeTakeFirst();
  return row !== undefined;
}

/** Skald 0.1.0 looks at no format. Its MAC lacks the label, so it and later versions pass over each other's snapshots. */
function macOf(secret: Secret, battleId: string, body: string): string {
  return secret.mac('snapshot', 'with-format', battleId, body);
}

function markerOf({ hash }: SnapshotMark): string {
  return `up-to:${hash}`;
}

/**
 * Keys are filed by era, or each snapshot's would rewrite every page of the battle's index. Eras grow longer, so that a
 * key has few to be sought in: 9 at 5,000 events, and 40 at 100,000.
 */
function eraOf(version: number): number {
  return Math.floor(Math.sqrt(version) / 8);
}

function nameIn(era: number, keyHash: string): string {
  return `${era}:${keyHash.slice(0, 32)}`;
}
