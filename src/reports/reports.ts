import { Inject, Injectable } from '@nestjs/common';
import { addCount, addCounts, balanceOf, compareText, countOf, diceReportOf, Rulesets } from '@skald/engine';
import type { Counts } from '@skald/engine';
import { changed, selectBattles, tagsIn } from '../battles/list/battle-filter';
import type { BattleRow } from '../battles/list/battle-filter';
import { withRulebookAsHash } from '../battles/list/rulebook-filter';
import type { GameContent } from '../content/game-content';
import { GAME_CONTENT, READ_MODELS } from '../injection';
import { Projector } from '../projections/projector';
import { requireRulesetId } from '../requests/fields';
import { SpareTime } from '../scheduling/spare-time';
import type { ReadModels } from '../storage/read-models';
import { CountingProcess } from './counting.process';
import type { BalanceReply, BalanceReportDto, Coverage, DiceReply, DiceReportDto } from './report-schemas';
import { Groups, readTotals } from './report-totals';
import type { CountedBattle, Group, ReportName } from './report-totals';

const PAGE = 100;

export interface Asking {
  /** How long to go on counting battles that the reports lack. */
  readonly patienceMs: number;
  readonly signal?: AbortSignal | undefined;
}

/** The reports across battles. */
@Injectable()
export class Reports {
  constructor(
    @Inject(READ_MODELS) private readonly db: ReadModels,
    @Inject(GAME_CONTENT) private readonly game: GameContent,
    private readonly counting: CountingProcess,
    private readonly projector: Projector,
    private readonly rulesets: Rulesets,
    private readonly spareTime: SpareTime,
  ) {}

  async dice(query: DiceReportDto, asking: Asking): Promise<DiceReply> {
    const { groups, ...coverage } = await this.gather('dice', query, asking);
    const total: Counts = {};
    for (const { counts } of groups) addCounts(total, counts);
    return { ...diceReportOf(total), ...coverage };
  }

  async balance(query: BalanceReportDto, asking: Asking): Promise<BalanceReply> {
    const gathered = await this.gather('balance', query, asking);
    const groups = gathered.groups
      .map(({ counts, ...group }) => ({ ...group, ...balanceOf(counts) }))
      .filter(({ battles, aborted }) => battles + aborted > 0)
      .sort(
        (a, b) =>
          compareText(a.ruleset, b.ruleset) ||
          b.battles - a.battles ||
          compareText(a.contentHash ?? '', b.contentHash ?? ''),
      );
    return { battles: groups.reduce((sum, { battles }) => sum + battles, 0), ...gathered, groups };
  }

  private async gather(
    report: ReportName,
    query: BalanceReportDto,
    { patienceMs, signal }: Asking,
  ): Promise<{ groups: Group[] } & Coverage> {
    requireRulesetId(this.rulesets, query.ruleset);
    const filter = withDefaults(withRulebookAsHash(query, this.game.rulebooks));
    const { search, status, closed, stalled, from, to, ruleset, contentHash, practice, inherited, by } =
      filter;
    const isInTotals =
      tagsIn(filter).length === 0 && (search ?? closed ?? stalled ?? from ?? to) === undefined;

    const until = Date.now() + patienceMs;
    const isProjected = await this.projector.reachHead({ until });
    // A running battle adds nothing to the balance.
    const wanted = report === 'dice' ? filter : changed(filter, { status: 'ended' });
    const uncounted = await this.counting.catchUp(wanted, until);

    const groups = isInTotals
      ? await readTotals(this.db, report, {
          ruleset,
          contentHash,
          practice: practice && practice === 'true',
          hasEnded: status && status === 'ended',
          inherited: inherited === 'true',
          byContent: by !== undefined,
        })
      : await this.sum(report, filter, signal);
    return { groups, complete: isProjected && uncounted === 0, uncounted };
  }

  /** For the filters that the totals are not kept by. It takes as long as there are battles that pass. */
  private async sum(
    report: ReportName,
    filter: BalanceReportDto,
    signal: AbortSignal | undefined,
  ): Promise<Group[]> {
    const groups = new Groups(filter.by !== undefined);
    for (let after: BattleRow | undefined; ;) {
      const page = await selectBattles(this.db, filter, after, PAGE);
      after = page.at(-1);
      if (!after) return groups.all;
      const ids = page.map((row) => row.battle_id);
      const rows = await this.db
        .selectFrom('battle_counts')
        .select('counts')
        .where('battle_id', 'in', ids)
        .execute();
      for (const row of rows) {
        await this.spareTime.step({ owner: 'reports', signal });
        const battle = JSON.parse(row.counts) as CountedBattle;
        addCounts(groups.of(battle.ruleset, battle.contentHash), countsOf(battle, report, filter));
      }
    }
  }
}

/** Every fork is for practice, and all of an import is inherited, so asking for either is asking for that too. */
function withDefaults(query: BalanceReportDto): BalanceReportDto {
  const { origin, practice = origin === 'forked' ? 'true' : 'false' } = query;
  return changed(query, {
    practice,
    inherited: query.inherited ?? (origin === 'imported' ? 'true' : 'false'),
  });
}

function countsOf({ own, whole = own }: CountedBattle, report: ReportName, filter: DiceReportDto): Counts {
  const part = filter.inherited === 'true' ? whole : own;
  if (report === 'balance' || filter.characterId === undefined) return part[report];
  const [, rolls = {}] = part.characters.find(([id]) => id === filter.characterId) ?? [];
  addCount(rolls, ['battles'], countOf(part.dice, 'battles'));
  return rolls;
}
