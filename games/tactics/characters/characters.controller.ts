import { Delete, Get, Post } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiOperation } from '@nestjs/swagger';
import {
  Accepts,
  CheckedBody,
  CheckedQuery,
  COMMAND_BODY_LIMIT,
  FiltersByMetadata,
  IdempotencyKey,
  IdParam,
  Replies,
  Routes,
  TakesBody,
  withEvents,
} from '@skald/server/for-games';
import type { Idempotency, JsonText } from '@skald/server/for-games';
import {
  CharacterCommandDto,
  CommandCharacter,
  CreateCharacter,
  CreateCharacterDto,
} from './character-commands';
import { CharacterEraser, EraseCharacterDto } from './character-eraser';
import { CharacterList, ListCharactersDto } from './character-list';
import { GetCharacter, LedgerDto, ReadLedger } from './character-queries';
import {
  characterAnswerSchema,
  characterCommandRequestSchema,
  characterPageSchema,
  characterViewSchema,
  erasedCharacterSchema,
  ledgerPageSchema,
} from './character-schemas';
import type { CharacterPage, ErasedCharacter } from './character-schemas';
import type { SheetView } from './characters';

@Routes('v1/characters', 'Characters')
export class CharactersController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly list: CharacterList,
    private readonly eraser: CharacterEraser,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List characters, newest first' })
  @FiltersByMetadata('characters')
  @Replies(200, characterPageSchema, 'A page of characters. It follows commands within moments')
  listCharacters(@CheckedQuery(ListCharactersDto) filter: ListCharactersDto): Promise<CharacterPage> {
    return this.list.page(filter);
  }

  @Post()
  @ApiOperation({ summary: 'Make a hero that is kept between battles' })
  @Accepts(CreateCharacterDto, { mage: { summary: 'A mage', value: { name: 'Ayla', classId: 'mage' } } })
  @Replies(201, characterViewSchema, 'The character')
  async createCharacter(
    @CheckedBody(CreateCharacterDto) body: CreateCharacterDto,
    @IdempotencyKey() key?: Idempotency,
  ): Promise<SheetView> {
    return (await this.commands.execute(new CreateCharacter(body, key))).sheet;
  }

  @Get(':id')
  @ApiOperation({ summary: "Read a character's sheet" })
  @Replies(200, characterViewSchema, "The character. A battle's rewards reach it within moments")
  getCharacter(@IdParam('character') id: string): Promise<SheetView> {
    return this.queries.execute(new GetCharacter(id));
  }

  @Delete(':id')
  @ApiOperation({ summary: 'Erase a character, and perhaps its battles' })
  @Replies(200, erasedCharacterSchema, 'What was erased. Its routes now answer 410')
  eraseCharacter(
    @IdParam('character') id: string,
    @CheckedQuery(EraseCharacterDto) { battles }: EraseCharacterDto,
  ): Promise<ErasedCharacter> {
    return this.eraser.erase(id, battles === 'true');
  }

  @Post(':id/commands')
  @TakesBody({ limit: COMMAND_BODY_LIMIT })
  @ApiOperation({ summary: 'Grant, spend, remove, equip or unequip' })
  @Accepts(characterCommandRequestSchema, {
    gold: { summary: 'Grant gold', value: { type: 'grant-currency', currencyId: 'gold', amount: 50 } },
    item: { summary: 'Grant potions', value: { type: 'grant-item', itemId: 'health_potion', quantity: 2 } },
  })
  @Replies(200, characterAnswerSchema, "The command's events, and the sheet just after them")
  async commandCharacter(
    @IdParam('character') id: string,
    @CheckedBody(CharacterCommandDto) body: CharacterCommandDto,
    @IdempotencyKey() key?: Idempotency,
  ): Promise<JsonText> {
    const { sheet, events } = await this.commands.execute(new CommandCharacter(id, body, key));
    return withEvents(sheet, events);
  }

  @Get(':id/events')
  @ApiOperation({ summary: "Read a character's ledger" })
  @Replies(
    200,
    ledgerPageSchema,
    "A page of events. Each reward's `source` names the battle and version that earned it",
  )
  readLedger(@IdParam('character') id: string, @CheckedQuery(LedgerDto) page: LedgerDto): Promise<JsonText> {
    return this.queries.execute(new ReadLedger(id, page));
  }
}
