import { LIMITS } from '@skald/engine';
import { IsObject, Max, Min } from 'class-validator';
import { refTo } from '../../http/documented';
import { Field, Hash, Id, RulebookId, RulesetId, Text, WholeNumber } from '../../requests/fields';
import { Metadata } from '../../requests/metadata';

const { turnTimeoutSeconds: timeout } = LIMITS;

function SeedText(description: string): PropertyDecorator {
  return Text({ max: 1024, description });
}

function Timeout(description: string): PropertyDecorator {
  return Field(
    { description },
    { type: 'number', minimum: timeout.min, maximum: timeout.max },
    `a number from ${timeout.min} to ${timeout.max}`,
    (wording) => [Min(timeout.min, wording), Max(timeout.max, wording)],
  );
}

/** Names a fight: by `scenario`, or by `ruleset` and `setup`. A simulation has no use for the clocks. */
export class EncounterDto {
  @Id({ description: 'The id of a ready-made set-up' })
  readonly scenario?: string;

  @RulesetId()
  readonly ruleset?: string;

  @Field({}, { anyOf: [refTo('BattleSetupRequest')] }, 'an object', (wording) => [IsObject(wording)])
  readonly setup?: Record<string, unknown>;

  @WholeNumber({ min: 1, description: 'The version of the rules to play by. By default the newest' })
  readonly rulesVersion?: number;

  @Hash({ description: 'Uploaded or earlier content to play with, in place of the current' })
  readonly contentHash?: string;

  @RulebookId('A rulebook to play by, in place of `contentHash`')
  readonly rulebook?: string;

  @Timeout('A turn that takes longer is played by the bot')
  readonly turnTimeoutSeconds?: number;

  @Timeout('The battle closes this long after its end, and loot that is still lying there is lost')
  readonly lootTimeoutSeconds?: number;

  @Metadata("Strings of the game's own, such as its match id. The battle list can be filtered by them")
  readonly metadata?: Record<string, string>;
}

export class CreateBattleDto extends EncounterDto {
  @SeedText('Makes it a practice battle: repeatable, marked, and awarding nothing to characters')
  readonly seed?: string;
}

export class ForkBattleDto {
  @WholeNumber({
    min: 1,
    required: true,
    description: "The fork goes on from the end of this version's command",
  })
  readonly version!: number;

  @WholeNumber({
    min: 1,
    description: "A fork plays by its parent's rules, and is refused if this is not their version",
  })
  readonly rulesVersion?: number;

  @SeedText('Makes the fork repeatable')
  readonly seed?: string;
}
