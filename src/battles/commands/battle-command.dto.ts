import { OpenDto } from '../../requests/dto';
import { Id, WholeNumber } from '../../requests/fields';

/** The fields that every command has. The rest depend on its type, and the battle's ruleset checks them. */
export class BattleCommandDto extends OpenDto {
  @Id({ required: true })
  readonly type!: string;

  @WholeNumber({
    min: 0,
    description: 'The command is refused with 409 unless the battle is at this version',
  })
  readonly expectedVersion?: number;

  @WholeNumber({
    min: 0,
    description:
      'The command is refused with 409 unless `state.turn` is this, whatever other teams have sent in the turn',
  })
  readonly expectedTurn?: number;

  @Id({
    description: 'Mixed into every roll from this command on, so that the operator cannot have picked them',
  })
  readonly entropy?: string;
}
