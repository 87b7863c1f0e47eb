import { firstDifference } from '../log/first-difference';
import type { Dice, RulesetSchemas } from '../rules';
import { extended } from '../rules/extended';
import { asRule } from '../rules/laws';
import { asStored } from '../rules/plain-json';
import { Refusal } from '../rules/refusal';
import { checkShape, summariseProblems } from '../rules/shape';
import type { AnyDefinition, AnyTypes } from './definition';

type State = AnyTypes['state'];
type Command = AnyTypes['command'];
type Content = AnyTypes['content'];

/** What a team that owes a decision may do, by a definition's `actions` and `check`. Conceding is not a move. */
export class LegalMoves {
  constructor(
    private readonly definition: AnyDefinition,
    private readonly schemas: RulesetSchemas<AnyTypes>,
  ) {}

  all(state: State, content: Content, teamId: string): Command[] {
    return this.listed(state, content, teamId)
      .map((action) => this.commandOf('actions', action, teamId))
      .filter((move) => !this.check(state, content, move));
  }

  /** One of `all`, each as likely. Playouts spend most of their time here, so it checks only those that it draws. */
  random(state: State, content: Content, teamId: string, dice: Dice): Command | undefined {
    const undrawn = [...this.listed(state, content, teamId)];
    while (undrawn.length > 0) {
      const [drawn = {}] = undrawn.splice(dice.roll(undrawn.length) - 1, 1);
      const move = this.commandOf('actions', drawn, teamId);
      if (!this.check(state, content, move)) return move;
    }
    return undefined;
  }

  /** Why a command that names its team is not legal. */
  refusalOf(state: State, content: Content, command: Command): Refusal | undefined {
    if (this.definition.commands[command.type]?.check) return this.check(state, content, command);
    const isListed = this.all(state, content, command.teamId ?? '').some(
      (move) => !firstDifference(move, command),
    );
    return isListed
      ? undefined
      : new Refusal('illegal-command', `this ${command.type} is not one of the legal actions`);
  }

  /** A command that a rule wrote for a team, as a request would have been read. */
  commandOf(rule: string, written: object, teamId: string): Command {
    const shape = checkShape(this.schemas.command, extended(written, { teamId }));
    if (shape.ok) return shape.value;
    throw new TypeError(
      `${rule} gave ${JSON.stringify(written)}, whose ${summariseProblems(shape.problems)}`,
    );
  }

  private listed(state: State, content: Content, teamId: string): readonly object[] {
    const { id, actions } = this.definition;
    const listed: unknown = asRule(id, 'actions', () => actions(state, teamId, content));
    if (Array.isArray(listed)) return listed as object[];
    throw new TypeError(`actions must return a list of commands, not ${typeof listed}`);
  }

  private check(state: State, content: Content, move: Command): Refusal | undefined {
    const { id, commands } = this.definition;
    const check = commands[move.type]?.check;
    const situation = { state, content, teamId: move.teamId ?? '' };
    return check && asRule(id, `the check of ${move.type}`, () => verdictOf(check(situation, bodyOf(move))));
  }
}

/** A copy, in the order of the log, for the same reasons as an event's data. */
export function bodyOf({ type, teamId, ...body }: Command): Record<string, unknown> {
  return asStored(body);
}

/** Passing over a `true` or a message would accept what the rule meant to refuse. */
export function verdictOf(verdict: unknown): Refusal | undefined {
  if (verdict instanceof Refusal) return verdict;
  if (verdict) throw new TypeError(`it must return refuse(code, detail) or nothing, not a ${typeof verdict}`);
  return undefined;
}
