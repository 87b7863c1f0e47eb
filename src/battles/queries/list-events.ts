import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { isLifecycleEvent } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import { EventTypes, Id, MAX_PAGE, PageLimit, WholeNumber } from '../../http/fields';
import { pageOfEvents } from '../../http/json-text';
import type { JsonText } from '../../http/json-text';
import { LiveBattles } from '../live/live-battles';
import type { BattleHead } from '../live/live-battles';
import { BattleHistory } from '../log/battle-history';
import { BattleLog } from '../log/battle-log';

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
    readonly battleId: string,
    readonly filter: ListEventsDto,
  ) {
    super();
  }
}

@QueryHandler(ListEvents)
export class ListEventsHandler implements IQueryHandler<ListEvents> {
  constructor(
    private readonly battles: LiveBattles,
    private readonly history: BattleHistory,
    private readonly log: BattleLog,
  ) {}

  async execute({ battleId, filter }: ListEvents): Promise<JsonText> {
    const found: StoredEvent[] = [];
    for await (const matches of this.matching(await this.battles.head(battleId), filter)) {
      if (found.push(...matches) > filter.limit) break;
    }
    return pageOfEvents(found, filter.limit);
  }

  private async *matching(
    head: BattleHead,
    { after = 0, type, actorId, round }: ListEventsDto,
  ): AsyncGenerator<StoredEvent[]> {
    const types = type?.split(',');
    const needsState = (actorId !== undefined || round !== undefined) && after < head.version;
    const replay = needsState ? await this.history.seek(head.battleId, after) : undefined;
    const matches = (stored: StoredEvent): boolean => {
      const envelope = replay?.push(stored);
      if (types && !types.includes(stored.type)) return false;
      if (!replay || !envelope) return true;
      if (round !== undefined && replay.battle.state.round !== round) return false;
      return (
        actorId === undefined || (!isLifecycleEvent(envelope) && replay.ruleset.actorOf(envelope) === actorId)
      );
    };
    for await (const page of this.log.pages(head.battleId, after, head.version)) {
      yield page.filter(matches);
      if (replay && replay.battle.state.round > (round ?? Infinity)) return;
    }
  }
}
