import type { BattleCounts, Counts } from '@skald/engine';
import { sql } from 'kysely';
import { flagOf } from '../storage/read-models';
import type { ReadModels, Tables } from '../storage/read-models';
import { insertRows } from '../storage/select-rows';

export type ReportName = 'dice' | 'balance';

/** All that is needed to add a battle to the totals, or to take it off. */
export interface CountedBattle extends BattleCounts {
  readonly ruleset: string;
  readonly contentHash: string;
  readonly practice: boolean;
}

/** The counts of one ruleset, or of one content of it. */
export interface Group {
  readonly ruleset: string;
  readonly contentHash?: string;
  readonly counts: Counts;
}

/** The filters that the totals are kept by. */
export interface Scope {
  readonly ruleset: string | undefined;
  readonly contentHash: string | undefined;
  readonly practice: boolean | undefined;
  readonly hasEnded: boolean | undefined;
  readonly inherited: boolean;
  readonly byContent: boolean;
}

type Total = Tables['report_totals'];

const KEY = {
  report: 'text',
  content_hash: 'text',
  practice: 'bigint',
  inherited: 'bigint',
  ended: 'bigint',
  ruleset: 'text',
  name: 'text',
} as const;
const ADDING = `(${Object.keys(KEY).join(', ')}) DO UPDATE SET amount = report_totals.amount + excluded.amount`;

/** Takes some battles' counts off the totals, and adds others. So a report's cost does not grow with the battles. */
export async function changeTotals(
  db: ReadModels,
  removed: readonly CountedBattle[],
  added: readonly CountedBattle[],
): Promise<void> {
  const scopes = new Map<string, { place: Omit<Total, 'name' | 'amount'>; amounts: Map<string, number> }>();
  const change = (place: Omit<Total, 'name' | 'amount'>, counts: Counts, sign: number): void => {
    const key = JSON.stringify(place);
    const { amounts } = scopes.get(key) ?? { amounts: new Map<string, number>() };
    scopes.set(key, { place, amounts });
    for (const [name, amount] of Object.entries(counts)) {
      amounts.set(name, (amounts.get(name) ?? 0) + sign * amount);
    }
  };
  for (const [index, battle] of [...removed, ...added].entries()) {
    const { ruleset, contentHash, practice, hasEnded, own, whole } = battle;
    const sign = index < removed.length ? -1 : 1;
    for (const report of ['dice', 'balance'] as const) {
      for (const hash of ['', contentHash]) {
        const place = {
          report,
          content_hash: hash,
          practice: flagOf(practice),
          ended: flagOf(hasEnded),
          ruleset,
        };
        change({ ...place, inherited: 0 }, own[report], sign);
        if (!whole) continue;
        // The inherited rows hold the difference, so that a battle that inherits nothing is written once.
        change({ ...place, inherited: 1 }, whole[report], sign);
        change({ ...place, inherited: 1 }, own[report], -sign);
      }
    }
  }
  const rows = [...scopes.values()].flatMap(({ place, amounts }) =>
    [...amounts].flatMap(([name, amount]) => (amount === 0 ? [] : { ...place, name, amount })),
  );
  await insertRows(db, 'report_totals', { ...KEY, amount: 'bigint' }, rows, ADDING);
  // A name may be a unit's, which has to go when its last battle is erased.
  if (removed.length > 0) {
    await db
      .deleteFrom('report_totals')
      .where(sql<boolean>`amount = 0`)
      .execute();
  }
}

export async function readTotals(db: ReadModels, report: ReportName, scope: Scope): Promise<Group[]> {
  const { ruleset, contentHash, practice, hasEnded, inherited, byContent } = scope;
  let query = db
    .selectFrom('report_totals')
    .select(['ruleset', 'content_hash', 'name', sql<number>`sum(amount)`.as('amount')])
    .where('report', '=', report)
    .where('content_hash', byContent && contentHash === undefined ? '>' : '=', contentHash ?? '')
    .groupBy(['ruleset', 'content_hash', 'name']);
  if (ruleset !== undefined) query = query.where('ruleset', '=', ruleset);
  if (practice !== undefined) query = query.where('practice', '=', flagOf(practice));
  if (hasEnded !== undefined) query = query.where('ended', '=', flagOf(hasEnded));
  if (!inherited) query = query.where('inherited', '=', 0);

  const groups = new Groups(byContent);
  for (const row of await query.execute()) groups.of(row.ruleset, row.content_hash)[row.name] = row.amount;
  return groups.all;
}

export class Groups {
  private readonly groups = new Map<string, Group>();

  constructor(private readonly byContent: boolean) {}

  get all(): Group[] {
    return [...this.groups.values()];
  }

  of(ruleset: string, contentHash: string): Counts {
    const key = this.byContent ? `${ruleset} ${contentHash}` : ruleset;
    const group = this.groups.get(key) ?? { ruleset, ...(this.byContent && { contentHash }), counts: {} };
    this.groups.set(key, group);
    return group.counts;
  }
}
