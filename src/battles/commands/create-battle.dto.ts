import { Field, Hash, Id, isId, isObject, OneOf, Text, WholeNumber } from '../../http/fields';
import { componentRef } from '../../openapi/components';
import { RULESET_IDS } from '../../rulesets/installed-rulesets';

const MAX_METADATA_ENTRIES = 16;
export const MAX_METADATA_LENGTH = 256;
const MAX_TIMEOUT_SECONDS = 30 * 24 * 60 * 60;

export function SeedText(description: string): PropertyDecorator {
  return Text({ max: 1024, description });
}

function isMetadata(value: unknown): boolean {
  const entries = isObject(value) ? Object.entries(value) : undefined;
  return (
    entries !== undefined &&
    entries.length <= MAX_METADATA_ENTRIES &&
    entries.every(
      ([key, text]) => isId(key) && typeof text === 'string' && text.length <= MAX_METADATA_LENGTH,
    )
  );
}

/** Names a fight: by `scenario`, or by `ruleset` and `setup`. */
export class EncounterDto {
  @Id({ description: 'The id of a ready-made set-up' })
  readonly scenario?: string;

  @OneOf(RULESET_IDS)
  readonly ruleset?: string;

  @Field(
    {},
    { anyOf: RULESET_IDS.map((id) => ({ $ref: componentRef(id, 'SetupRequest') })) },
    'an object',
    isObject,
  )
  readonly setup?: Record<string, unknown>;

  @Hash({ description: "Uploaded or earlier content to play with, in place of the server's own" })
  readonly contentHash?: string;
}

export class CreateBattleDto extends EncounterDto {
  @SeedText('Makes it a practice battle: repeatable, marked, and awarding nothing to characters')
  readonly seed?: string;

  @Field(
    { description: 'A turn that takes longer is played by the bot' },
    { type: 'number', minimum: 0.1, maximum: MAX_TIMEOUT_SECONDS },
    `a number from 0.1 to ${MAX_TIMEOUT_SECONDS}`,
    (value) => typeof value === 'number' && value >= 0.1 && value <= MAX_TIMEOUT_SECONDS,
  )
  readonly turnTimeoutSeconds?: number;

  @Field(
    {
      description: "Strings of the game's own, such as its match id. The battle list can be filtered by them",
    },
    {
      type: 'object',
      maxProperties: MAX_METADATA_ENTRIES,
      additionalProperties: { type: 'string', maxLength: MAX_METADATA_LENGTH },
    },
    `an object of at most ${MAX_METADATA_ENTRIES} strings of at most ${MAX_METADATA_LENGTH} characters, with printable ASCII keys`,
    isMetadata,
  )
  readonly metadata?: Record<string, string>;
}

export class ForkBattleDto {
  @WholeNumber({
    min: 1,
    required: true,
    description: "The fork goes on from the end of this version's command",
  })
  readonly version!: number;

  @SeedText('Makes the fork repeatable')
  readonly seed?: string;
}
