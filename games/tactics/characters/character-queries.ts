import { Inject } from '@nestjs/common';
import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import type { EventStore } from '@skald/event-store';
import { AfterDto, EVENT_STORE, MAX_PAGE, PageLimit, pageOfEvents } from '@skald/server/for-games';
import type { JsonText } from '@skald/server/for-games';
import { Characters, characterStream } from './characters';
import type { SheetView } from './characters';

export class LedgerDto extends AfterDto {
  @PageLimit()
  readonly limit: number = MAX_PAGE;
}

export class GetCharacter extends Query<SheetView> {
  constructor(readonly characterId: string) {
    super();
  }
}

export class ReadLedger extends Query<JsonText> {
  constructor(
    readonly characterId: string,
    readonly page: LedgerDto,
  ) {
    super();
  }
}

@QueryHandler(GetCharacter)
export class GetCharacterHandler implements IQueryHandler<GetCharacter> {
  constructor(private readonly characters: Characters) {}

  execute({ characterId }: GetCharacter): Promise<SheetView> {
    return this.characters.sheet(characterId);
  }
}

@QueryHandler(ReadLedger)
export class ReadLedgerHandler implements IQueryHandler<ReadLedger> {
  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    private readonly characters: Characters,
  ) {}

  async execute({ characterId, page: { after = 0, limit } }: ReadLedger): Promise<JsonText> {
    await this.characters.sheet(characterId);
    return pageOfEvents(await this.store.read(characterStream(characterId), after, limit + 1), limit);
  }
}
