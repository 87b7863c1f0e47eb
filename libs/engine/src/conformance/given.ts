import { isObject } from '../content/is-object';
import { CommittedDice } from '../dice/committed-dice';
import { Seed } from '../dice/seed';
import { firstDifference } from '../log/first-difference';
import { prepareEncounter } from '../local/encounter';
import type { Encounter } from '../local/encounter';
import { readCommand } from '../play/admission';
import { openingOf } from '../play/opening';
import { stateSeenBy } from '../play/position';
import type { BattlePosition } from '../play/position';
import { Referee } from '../play/referee';
import type { PlayContext } from '../play/referee';
import { copyOf, formatPath, Refusal, suggestName, summariseProblems, unlessCausedBy } from '../rules';
import type { BattleState, Command, DomainEvent, EndingEvent, Game, Path, RulesetTypes } from '../rules';
import { ScriptedDice, ScriptError } from './scripted-dice';
import type { DiceScript } from './scripted-dice';

/** Any of an object's fields, at any depth. A list is given whole. */
export type Part<Value> = Value extends readonly (infer Item)[]
  ? readonly Part<Item>[]
  : Value extends object
    ? { readonly [Field in keyof Value]?: Part<Value[Field]> }
    : Value;

export type ExpectedEvent<Event> = Event extends DomainEvent
  ? { readonly type: Event['type']; readonly data?: Part<Event['data']> }
  : never;

export interface SceneOptions<T extends RulesetTypes = RulesetTypes> extends Encounter<T> {
  /** Laid over the state once the battle has started. It is no secret: every audience's state gets it too. */
  readonly state?: Part<T['state']>;
  /** The rolls of the start. By default they come from a fixed seed. */
  readonly dice?: DiceScript;
}

/** A position in a test. It never changes, so tests may share one. */
export interface Scene<T extends RulesetTypes = RulesetTypes> {
  readonly state: T['state'];
  /** The state as a team, or `spectators`, knows it. */
  stateSeenBy(audience: string): T['state'];
  /** Plays a command. `dice` gives every roll that it makes, such as `{ d20: [14], d8: [5, 3] }`. */
  when(command: T['command'], dice?: DiceScript): Played<T>;
}

/** What a command did. Each `then…` throws unless it holds. */
export interface Played<T extends RulesetTypes = RulesetTypes> extends Scene<T> {
  readonly events: readonly (T['event'] | EndingEvent)[];
  /** It was accepted, and its events of these types are these, in this order. Only the fields given are compared. */
  then(...events: ExpectedEvent<T['event'] | EndingEvent>[]): Played<T>;
  thenState(state: Part<T['state']>): Played<T>;
  thenRefused(code: string): Scene<T>;
}

/** Sets a scene for testing a rule: `given(game).when(command, dice).then(event)`. */
export function given<T extends RulesetTypes>(game: Game<T>, options: SceneOptions<T> = {}): Scene<T> {
  const { ruleset, content, setup } = prepareEncounter(game, options);
  const context = { ruleset, content: content.compiled, seed: Seed.fromText('given') };
  const opening = openingOf({ ruleset, content, setup, seed: context.seed, practice: true });
  const dice = diceOf(context, 1, options.dice ?? { others: 'seeded' });
  const { position } = unlessCausedBy(ScriptError, () =>
    Referee.start({ ...context, dice }, opening),
  ).referee;
  dice.expectAllRolled();
  const teamIds = setup.teams.map(({ id }) => id);
  const staged = (state: BattleState): BattleState =>
    laidOver(state, options.state ?? {}, ['state'], teamIds);
  position.views &&= Object.fromEntries(
    Object.entries(position.views).map(([audience, view]) => [audience, staged(view)]),
  );
  return sceneOf(context, { ...position, state: staged(position.state) });
}

function diceOf({ seed }: PlayContext, version: number, script: DiceScript | undefined): ScriptedDice {
  return new ScriptedDice(script, new CommittedDice(seed, 'dice', version, ''));
}

function sceneOf(context: PlayContext, position: BattlePosition): Scene {
  return {
    state: position.state,
    stateSeenBy: (audience) => stateSeenBy(position, audience),
    when: (command, dice) => play(context, copyOf(position), command, dice),
  };
}

function play(context: PlayContext, position: BattlePosition, command: Command, script?: DiceScript): Played {
  const shape = readCommand(context.ruleset, command);
  const dice = diceOf(context, position.version + 1, script);
  const outcome = shape.ok
    ? unlessCausedBy(ScriptError, () => new Referee({ ...context, dice }, position).execute(shape.value))
    : new Refusal('invalid-request', summariseProblems(shape.problems));
  const scene = sceneOf(context, position);
  const accepted = (): DomainEvent[] => {
    if (outcome instanceof Refusal) {
      throw new Error(`${show(command)} was refused with ${outcome.code}: ${outcome.detail}`);
    }
    return outcome;
  };
  if (!(outcome instanceof Refusal)) dice.expectAllRolled();

  const played: Played = {
    ...scene,
    events: outcome instanceof Refusal ? [] : outcome,
    when: (next, rolls) => (accepted(), scene.when(next, rolls)),
    then(...expected) {
      // `await` takes anything with a `then` for a promise, and would wait for ever.
      if (typeof expected[0] === 'function') {
        throw new TypeError('A scene is not a promise: do not return or await it');
      }
      if (expected.length === 0) throw new TypeError('then() needs at least one event');
      const events = accepted().filter(({ type }) => expected.some((one) => one.type === type));
      const difference = differenceOf('events', events, expected);
      if (difference === undefined) return played;
      throw new Error(
        [difference, `${show(command)} caused:`, ...accepted().map((event) => `  ${show(event)}`)].join('\n'),
      );
    },
    thenState(expected) {
      accepted();
      const difference = differenceOf('state', position.state, expected);
      if (difference !== undefined) throw new Error(difference);
      return played;
    },
    thenRefused(code) {
      if (outcome instanceof Refusal && outcome.code === code) return scene;
      const actual =
        outcome instanceof Refusal ? `refused with ${outcome.code} (${outcome.detail})` : 'accepted';
      throw new Error(`${show(command)} was ${actual}, and should be refused with ${code}`);
    },
  };
  return played;
}

function differenceOf(name: string, actual: unknown, expected: unknown): string | undefined {
  const difference = firstDifference(actual, expected, { mayHaveMore: true });
  if (!difference) return undefined;
  return `${formatPath([name, ...difference.path])} is ${show(difference.recorded)}, and should be ${show(difference.expected)}`;
}

function laidOver<Value>(base: Value, patch: unknown, path: Path, teamIds: readonly string[]): Value {
  if (!isObject(base) || !isObject(patch)) return copyOf(patch) as Value;
  // Any other object may be a map that a test adds to, but a new key in one by team is a slip.
  const isByTeam = teamIds.every((id) => Object.hasOwn(base, id));
  const fields = Object.entries(patch).map(([field, value]) => {
    if (isByTeam && !Object.hasOwn(base, field)) {
      throw new RangeError(`${formatPath(path)} has no team "${field}"${suggestName(field, teamIds)}`);
    }
    return [field, laidOver(base[field], value, [...path, field], teamIds)] as const;
  });
  return { ...base, ...Object.fromEntries(fields) };
}

function show(value: unknown): string {
  return value === undefined ? 'absent' : JSON.stringify(value);
}
