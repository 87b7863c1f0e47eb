import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { isLifecycleEvent } from '@skald/engine';
import type { Caller } from '../../requests/caller';
import { EventTypes, Id, MAX_PAGE, PageLimit, WholeNumber } from '../../requests/fields';
import { pageOfEvents } from '../../requests/json-text';
import type { JsonText } from '../../requests/json-text';
import type { BattleHead } from '../live/live-battles';
import type { LoggedEvent } from '../log/showings';
import { ViewDto } from '../reading/audiences';
import { BattleReader } from '../reading/battle-reader';
import type { OpenBattle } from '../reading/open-battle';

const AFTER = { min: 0, inText: true, description: 'Only events with a higher version' };

export class AfterDto {
  @WholeNumber(AFTER)
  readonly after?: number;
}

export class ViewAfterDto extends ViewDto {
  @WholeNumber(AFTER)
  readonly after?: number;
}

export class ListEventsDto extends ViewAfterDto {
  @PageLimit()
  readonly limit: number = MAX_PAGE;

  @EventTypes()
  readonly type?: string;

  @Id({ description: 'Only what this combatant or unit did' })
  readonly actorId?: string;

  @WholeNumber({ min: 0, inText: true, description: 'Only this round; 0 is what comes before the first' })
  readonly round?: number;
}

export class ListEvents extends Query<JsonText> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
    readonly filter: ListEventsDto,
  ) {
    super();
  }
}

@QueryHandler(ListEvents)
export class ListEventsHandler implements IQueryHandler<ListEvents> {
  constructor(private readonly reader: BattleReader) {}

  async execute({ caller, battleId, filter }: ListEvents): Promise<JsonText> {
    const battle = this.reader.open(caller, battleId, filter.view);
    const head = await battle.head();
    const isSearch = (filter.type ?? filter.actorId ?? filter.round) !== undefined;
    return isSearch
      ? battle.upTo(head, ['events', filter], (shared) => pageOf(shared, head, filter))
      : pageOf(battle, head, filter);
  }
}

async function pageOf(battle: OpenBattle, head: BattleHead, filter: ListEventsDto): Promise<JsonText> {
  const { after = 0, type, actorId, round, limit } = filter;
  const types = type?.split(',');
  const pages =
    actorId === undefined && round === undefined ? battle.pages(head, after) : matching(battle, head, filter);
  const found: LoggedEvent[] = [];
  for await (const page of pages) {
    if (found.push(...page.filter((stored) => types?.includes(stored.type) ?? true)) > limit) break;
  }
  return pageOfEvents(found, limit);
}

/** For the filters that take the rules or the state. */
async function* matching(
  battle: OpenBattle,
  head: BattleHead,
  { after = 0, actorId, round }: ListEventsDto,
): AsyncGenerator<LoggedEvent[]> {
  const ruleset = battle.rulesOf(head);
  for await (const page of battle.foldedPages(head, after)) {
    const matches: LoggedEvent[] = [];
    let isPast = false;
    for (const { stored, envelope, state } of page) {
      const isActors =
        actorId === undefined || (!isLifecycleEvent(envelope) && ruleset.actorOf(envelope) === actorId);
      if (isActors && state.round === (round ?? state.round)) matches.push(stored);
      isPast = state.round > (round ?? Infinity);
    }
    yield matches;
    if (isPast) return;
  }
}
