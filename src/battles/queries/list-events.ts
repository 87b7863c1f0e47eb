import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { isLifecycleEvent } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import type { Caller } from '../../requests/caller';
import { EventTypes, Id, MAX_PAGE, PageLimit, WholeNumber } from '../../requests/fields';
import { pageOfEvents } from '../../requests/json-text';
import type { JsonText } from '../../requests/json-text';
import type { BattleHead } from '../live/live-battles';
import { BattleReader } from '../reading/battle-reader';
import type { OpenBattle } from '../reading/open-battle';

export class AfterDto {
  @WholeNumber({ min: 0, inText: true, description: 'Only events with a higher version' })
  readonly after?: number;
}

export class ListEventsDto extends AfterDto {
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
    const battle = this.reader.open(caller, battleId);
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
    actorId === undefined && round === undefined
      ? battle.pages(after, head.version)
      : matching(battle, head, filter);
  const found: StoredEvent[] = [];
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
): AsyncGenerator<StoredEvent[]> {
  const ruleset = battle.rulesOf(head);
  for await (const page of battle.foldedPages(after, head.version)) {
    const matches: StoredEvent[] = [];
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
