import { Inject } from '@nestjs/common';
import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import type { EventStore } from '@skald/event-store';
import { battleIdOf } from '../battles/log/battle-log';
import { EVENT_STORE } from '../injection';

/** The id of every battle stream, from the store itself: an audit should not take the battle list's word for it. */
export class FindBattles extends Query<string[]> {}

@QueryHandler(FindBattles)
export class FindBattlesHandler implements IQueryHandler<FindBattles> {
  constructor(@Inject(EVENT_STORE) private readonly store: EventStore) {}

  async execute(): Promise<string[]> {
    const ids = new Set<string>();
    for (let position = this.store.start; ;) {
      const page = await this.store.readAll(position, 1000);
      for (const { stream } of page.events) {
        const id = battleIdOf(stream);
        if (id !== undefined) ids.add(id);
      }
      if (page.position === position) break;
      position = page.position;
    }
    return [...ids];
  }
}
