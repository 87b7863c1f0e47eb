import { Inject } from '@nestjs/common';
import { Command, CommandHandler } from '@nestjs/cqrs';
import type { ICommandHandler } from '@nestjs/cqrs';
import {
  contentProblemSchema,
  formatContentProblem,
  hashSchema,
  isObject,
  MANIFEST_FILE,
} from '@skald/engine';
import type { Ruleset } from '@skald/engine';
import type { EventStore } from '@skald/event-store';
import { ValidateBy } from 'class-validator';
import { z } from 'zod';
import { ContentLibrary } from '../content/content-library';
import type { GameContent } from '../content/game-content';
import { writeContentText } from '../content/stored-content';
import { EVENT_STORE, GAME_CONTENT } from '../injection';
import { readDto } from '../requests/dto';
import { Field, isId, RulebookId } from '../requests/fields';
import { requireSameRequest } from '../requests/idempotency';
import type { Idempotency } from '../requests/idempotency';
import { Rejection } from '../requests/rejection';
import { idToCreate } from '../secrets/derived-ids';
import { Keyring } from '../secrets/keyring';
import { retryingConflicts } from '../storage/stream-queue';
import type { Upload } from '../workers/content-tasks';
import { Workers } from '../workers/workers';

const MAX_FILES = 100;

function isFileTable(files: unknown): boolean {
  return isObject(files) && Object.keys(files).length <= MAX_FILES && Object.keys(files).every(isId);
}

export class UploadContentDto {
  @Field(
    {
      required: true,
      description: `By file name: the file's JSON, or its text as a string, for line numbers and comments. With \`"${MANIFEST_FILE}": {"standalone": true}\` among them, none of the server's content lies under them`,
    },
    {
      type: 'object',
      maxProperties: MAX_FILES,
      additionalProperties: { anyOf: [{ type: 'object' }, { type: 'string' }] },
    },
    `an object of at most ${MAX_FILES} files, by name`,
    (wording) => [ValidateBy({ name: 'isFileTable', validator: { validate: isFileTable } }, wording)],
  )
  readonly files!: Record<string, object | string>;

  @RulebookId('A rulebook to lay them over, in place of the default content')
  readonly rulebook?: string;
}

export const uploadedContentSchema = z
  .object({ contentHash: hashSchema, warnings: z.array(contentProblemSchema) })
  .meta({ id: 'UploadedContent' });
export type UploadedContent = z.infer<typeof uploadedContentSchema>;

export class UploadContent extends Command<UploadedContent> {
  constructor(
    readonly rulesetId: string,
    /** The JSON of an `UploadContentDto`. Even parsing a large one would hold up commands. */
    readonly body: Uint8Array,
    readonly idempotency: Idempotency | undefined,
  ) {
    super();
  }
}

const streamOf = (id: string): string => `upload-${id}`;

/** However many there are, they take one thread. */
const UPLOADS = { owner: 'uploads' };

@CommandHandler(UploadContent)
export class UploadContentHandler implements ICommandHandler<UploadContent> {
  constructor(
    @Inject(EVENT_STORE) readonly store: EventStore,
    @Inject(GAME_CONTENT) private readonly game: GameContent,
    readonly keyring: Keyring,
    private readonly library: ContentLibrary,
    private readonly workers: Workers,
  ) {}

  async execute({ rulesetId, body, idempotency: key }: UploadContent): Promise<UploadedContent> {
    const ruleset = this.library.ruleset(rulesetId);
    const { outline, files, fingerprint } = await this.workers.run('readUpload', { ruleset }, body, UPLOADS);
    const { rulebook } = readDto(UploadContentDto, 'body', outline);
    if (!key) return this.upload(ruleset, files, rulebook);
    const idempotency = { ...key, fingerprint };
    // The answer is kept, since the content that the files are laid over may have changed by the time of a retry.
    return retryingConflicts(async () => {
      const { id, first } = await idToCreate(this, { streamOf, scope: `content:${ruleset.id}` }, idempotency);
      if (first) {
        const { fingerprint: firstFingerprint, ...earlier } = JSON.parse(first.data) as UploadedContent & {
          fingerprint: string;
        };
        requireSameRequest(idempotency, firstFingerprint);
        return earlier;
      }
      const uploaded = await this.upload(ruleset, files, rulebook);
      const data = JSON.stringify({ ...uploaded, fingerprint });
      await this.store.append(streamOf(id), 0, [{ type: 'ContentUploaded', data }]);
      return uploaded;
    });
  }

  private async upload(ruleset: Ruleset, files: Upload['files'], over?: string): Promise<UploadedContent> {
    const rulebook = over === undefined ? undefined : this.game.rulebooks.named(ruleset.id, over);
    const scenarios = this.game.scenarios.filter(
      (scenario) => scenario.ruleset === ruleset.id && [undefined, rulebook?.id].includes(scenario.rulebook),
    );
    const given = { layers: rulebook?.layers ?? this.game.layers.get(ruleset.id) ?? [], files, scenarios };
    const { content, problems } = await this.workers.run('loadUpload', { ruleset }, given, UPLOADS);
    if (!content) {
      const detail = problems.slice(0, 3).map(formatContentProblem).join('; ');
      throw new Rejection('invalid', 'invalid-content', detail, { errors: problems });
    }
    await writeContentText(this.store, content);
    return { contentHash: content.hash, warnings: problems };
  }
}
