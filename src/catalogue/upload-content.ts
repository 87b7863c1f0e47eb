import { Inject } from '@nestjs/common';
import { Command, CommandHandler } from '@nestjs/cqrs';
import type { ICommandHandler } from '@nestjs/cqrs';
import {
  contentProblemSchema,
  countJsonValues,
  filesOf,
  formatContentProblem,
  hashSchema,
  loadContent,
  shorten,
} from '@skald/engine';
import type { ContentProblem, Ruleset } from '@skald/engine';
import type { EventStore } from '@skald/event-store';
import { ValidateBy } from 'class-validator';
import { z } from 'zod';
import { ContentLibrary } from '../content/content-library';
import type { GameContent } from '../content/game-content';
import { EVENT_STORE, GAME_CONTENT } from '../injection';
import { Field, isId, isObject } from '../requests/fields';
import { requireSameRequest } from '../requests/idempotency';
import type { Idempotency } from '../requests/idempotency';
import { MAX_VALUES, tooManyValues } from '../requests/json-body';
import { Rejection } from '../requests/rejection';
import { idToCreate } from '../secrets/derived-ids';
import { Keyring } from '../secrets/keyring';
import { retryingConflicts } from '../storage/stream-queue';

const MAX_FILES = 100;
/** With these, an answer always fits an append. */
const MAX_PROBLEMS = 250;
const MAX_PROBLEM_LENGTH = 300;

function isFileTable(files: unknown): boolean {
  return isObject(files) && Object.keys(files).length <= MAX_FILES && Object.keys(files).every(isId);
}

export class UploadContentDto {
  @Field(
    {
      required: true,
      description: "By file name: the file's JSON, or its text as a string, for line numbers and comments",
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
}

export const uploadedContentSchema = z
  .object({ contentHash: hashSchema, warnings: z.array(contentProblemSchema) })
  .meta({ id: 'UploadedContent' });
export type UploadedContent = z.infer<typeof uploadedContentSchema>;

export class UploadContent extends Command<UploadedContent> {
  constructor(
    readonly rulesetId: string,
    readonly files: UploadContentDto['files'],
    readonly idempotency: Idempotency | undefined,
  ) {
    super();
  }
}

const streamOf = (id: string): string => `upload-${id}`;

@CommandHandler(UploadContent)
export class UploadContentHandler implements ICommandHandler<UploadContent> {
  constructor(
    @Inject(EVENT_STORE) readonly store: EventStore,
    @Inject(GAME_CONTENT) private readonly game: GameContent,
    readonly keyring: Keyring,
    private readonly library: ContentLibrary,
  ) {}

  execute({ rulesetId, files, idempotency }: UploadContent): Promise<UploadedContent> {
    const ruleset = this.library.ruleset(rulesetId);
    if (!idempotency) return this.upload(ruleset, files);
    // The answer is kept, since the content that the files are laid over may have changed by the time of a retry.
    return retryingConflicts(async () => {
      const { id, first } = await idToCreate(this, { streamOf, scope: `content:${ruleset.id}` }, idempotency);
      if (first) {
        const { fingerprint, ...earlier } = JSON.parse(first.data) as UploadedContent & {
          fingerprint: string;
        };
        requireSameRequest(idempotency, fingerprint);
        return earlier;
      }
      const uploaded = await this.upload(ruleset, files);
      const data = JSON.stringify({ ...uploaded, fingerprint: idempotency.fingerprint });
      await this.store.append(streamOf(id), 0, [{ type: 'ContentUploaded', data }]);
      return uploaded;
    });
  }

  private async upload(ruleset: Ruleset, files: UploadContent['files']): Promise<UploadedContent> {
    const layer = filesOf(files);
    // A file that was sent as text is one value to the body's own limit.
    const values = layer.reduce((sum, { body }) => sum + countJsonValues(body), 0);
    if (values > MAX_VALUES) throw tooManyValues('the files');
    const { content, problems } = loadContent(ruleset, [...(this.game.layers.get(ruleset.id) ?? []), layer]);
    if (!content) {
      const errors = shortened(
        problems.toSorted((a, b) => Number(a.severity === 'warning') - Number(b.severity === 'warning')),
      );
      throw new Rejection(
        'invalid',
        'invalid-content',
        errors.slice(0, 3).map(formatContentProblem).join('; '),
        {
          errors,
        },
      );
    }
    await this.library.keep(content);
    const serversOwn = new Set(this.game.problems.map(formatContentProblem));
    return {
      contentHash: content.hash,
      warnings: shortened(problems.filter((problem) => !serversOwn.has(formatContentProblem(problem)))),
    };
  }
}

function shortened(problems: readonly ContentProblem[]): ContentProblem[] {
  return problems.slice(0, MAX_PROBLEMS).map((problem) => ({
    ...problem,
    path: shorten(problem.path, MAX_PROBLEM_LENGTH),
    message: shorten(problem.message, MAX_PROBLEM_LENGTH),
  }));
}
