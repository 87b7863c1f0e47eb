import { Inject } from '@nestjs/common';
import { Command, CommandHandler } from '@nestjs/cqrs';
import type { ICommandHandler } from '@nestjs/cqrs';
import type { EventStore } from '@skald/event-store';
import {
  EVENT_STORE,
  Id,
  idToCreate,
  invalidField,
  KeyEpochs,
  Keyring,
  Metadata,
  OpenDto,
  Rejection,
  parseOrReject,
  Text,
  versionConflict,
  WholeNumber,
} from '@skald/server/for-games';
import type { Idempotency } from '@skald/server/for-games';
import { characterCommandSchema, createCharacter, decideForCharacter, TACTICS_LIMITS } from '@skald/tactics';
import { MAX_REASON } from './character-schemas';
import { Characters, characterStream } from './characters';
import type { Changed } from './characters';
import { Settlements } from './settlements';

export class CreateCharacterDto {
  @Text({ required: true, min: 1, max: TACTICS_LIMITS.nameLength })
  readonly name!: string;

  @Id({ required: true })
  readonly classId!: string;

  @Metadata("Strings of the game's own, such as its player's id. The list can be filtered by them")
  readonly metadata?: Record<string, string>;
}

export class CharacterCommandDto extends OpenDto {
  @Id({ required: true })
  readonly type!: string;

  @WholeNumber({ min: 0 })
  readonly expectedVersion?: number;

  @Text({ max: MAX_REASON })
  readonly reason?: string;
}

export class CreateCharacter extends Command<Changed> {
  constructor(
    readonly body: CreateCharacterDto,
    readonly idempotency: Idempotency | undefined,
  ) {
    super();
  }
}

export class CommandCharacter extends Command<Changed> {
  constructor(
    readonly characterId: string,
    readonly body: CharacterCommandDto,
    readonly idempotency: Idempotency | undefined,
  ) {
    super();
  }
}

@CommandHandler(CreateCharacter)
export class CreateCharacterHandler implements ICommandHandler<CreateCharacter> {
  constructor(
    @Inject(EVENT_STORE) readonly store: EventStore,
    readonly keyring: Keyring,
    private readonly characters: Characters,
  ) {}

  async execute({ body, idempotency }: CreateCharacter): Promise<Changed> {
    if (body.name.trim() === '') throw invalidField('name', 'must not be blank');
    const { id } = await idToCreate(this, { streamOf: characterStream, scope: 'character' }, idempotency);
    return this.characters.create(id, (ledger) => createCharacter(ledger, body), idempotency);
  }
}

@CommandHandler(CommandCharacter)
export class CommandCharacterHandler implements ICommandHandler<CommandCharacter> {
  constructor(
    private readonly characters: Characters,
    private readonly settlements: Settlements,
    private readonly epochs: KeyEpochs,
  ) {}

  execute({ characterId, body, idempotency }: CommandCharacter): Promise<Changed> {
    return this.epochs.decideFinally(idempotency, (current) => this.change(characterId, body, current));
  }

  private async change(
    characterId: string,
    { type, expectedVersion, reason, others }: CharacterCommandDto,
    idempotency: Idempotency | undefined,
  ): Promise<Changed> {
    const command = parseOrReject(characterCommandSchema, { type, ...others });
    const attempt = (): Promise<Changed> =>
      this.characters.change(
        characterId,
        (ledger, version) => {
          if (expectedVersion !== undefined && expectedVersion !== version) {
            throw versionConflict(expectedVersion, version);
          }
          return decideForCharacter(ledger, command, reason);
        },
        idempotency,
      );
    return attempt().catch(async (error: unknown) => {
      if (!(error instanceof Rejection) || error.code !== 'character-in-battle') throw error;
      // The battle may have ended a moment ago, with its rewards still on their way.
      await this.settlements.reclaim(characterId);
      return attempt();
    });
  }
}
