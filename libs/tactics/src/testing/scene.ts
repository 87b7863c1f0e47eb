import { Refusal } from '@skald/engine/rules';
import type { Dice, DomainEvent } from '@skald/engine/rules';
import { resolve, ScriptedDice } from '@skald/engine/testing';
import type { DiceScript } from '@skald/engine/testing';
import type { TacticsCommand } from '../battle/commands';
import type { TacticsEvent } from '../battle/events';
import { combatantOf } from '../battle/roster';
import type { TacticsState } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { tactics } from '../ruleset';
import { withCharacters } from '../setup/characters';
import type { CharacterEntry } from '../setup/characters';
import { endTurn } from './cast';
import type { Player } from './cast';
import { contentOf } from './content';

export interface Setting {
  readonly files?: Record<string, unknown>;
  /** Rows of `.`, `#`, `~` and `+`, from the north-west corner of a 12 × 12 grid. */
  readonly map?: string[];
  readonly maxRounds?: number;
  readonly bots?: string[];
  /** By team. */
  readonly sides?: Record<string, string>;
  readonly zones?: object[];
  readonly objectives?: object[];
  readonly rulesVersion?: number;
  readonly sheets?: Record<string, CharacterEntry>;
}

interface Expected {
  readonly type: string;
  readonly data: object;
}

const KINDS = { '#': 'wall', '~': 'difficult', '+': 'cover' };

/** For what a test only has to get past: every attack hits, and every other die shows 1. */
export const PLAIN_DICE: Dice = { roll: (sides) => (sides === 20 ? 19 : 1) };

export const rolling = (script: DiceScript) => script;
export const event = (
  type: TacticsEvent['type'] | 'BattleEnded' | 'BattleClosed',
  data: object = {},
): Expected => ({ type, data });

/** A battle in which the players take their turns in the order given. */
export function given(...parts: (Player | Setting)[]): Scene {
  const players = parts.filter((part): part is Player => 'id' in part);
  const setting: Setting = Object.assign({}, ...parts.filter((part) => !('id' in part)));
  const request = requestOf(players, setting);
  const members = request.teams.flatMap((team) => team.members).filter((member) => !member.arrivesInRound);
  const modifiers = opened(request, PLAIN_DICE, setting).state.combatants.map(
    (one) => one.initiativeModifier,
  );
  const d20 = members.map(({ id }, i) => 15 - players.findIndex((player) => player.id === id) - modifiers[i]);
  return opened(request, { roll: (sides) => (sides === 20 ? (d20.shift() ?? 19) : 1) }, setting);
}

export function requestOf(
  players: Player[],
  { map = [], maxRounds, bots = [], sides = {}, zones, objectives }: Setting,
) {
  const terrain = map.flatMap((row, y) =>
    [...row].flatMap((symbol, x) => (symbol === '.' ? [] : [{ x, y, kind: KINDS[symbol] }])),
  );
  const teams = [...new Set(players.map(({ team }) => team))].map((id) => ({
    id,
    controller: bots.includes(id) ? 'bot' : 'client',
    side: sides[id],
    members: players.filter(({ team }) => team === id).map(({ team, ...member }) => member),
  }));
  return { grid: { width: 12, height: 12, terrain }, maxRounds, teams, zones, objectives };
}

export function prepared(request: unknown, { files, sheets = {}, rulesVersion }: Setting = {}) {
  const entered = withCharacters(
    tactics.schemas.setupRequest.parse(request),
    new Map(Object.entries(sheets)),
  );
  return tactics.prepare(entered, contentOf(files, rulesVersion).compiled);
}

/** A battle from a set-up as a client sends it, opened with these dice. */
export function opened(request: unknown, dice: Dice = PLAIN_DICE, setting: Setting = {}): Scene {
  const setup = prepared(request, setting);
  if (setup instanceof Refusal) throw new Error(setup.detail);
  const scene = new Scene(
    tactics.initialState(setup),
    contentOf(setting.files, setting.rulesVersion).compiled,
  );
  scene.events = resolve(tactics, { state: scene.state, content: scene.content, dice }, (resolution) =>
    tactics.start(resolution, setup),
  ).events;
  return scene;
}

export class Scene {
  /** Of the last command. */
  events: DomainEvent[] = [];
  refusal: Refusal | undefined;

  constructor(
    readonly state: TacticsState,
    readonly content: TacticsContent,
  ) {}

  /** Plays the command under test. Every scripted die must be rolled, and no other. */
  when(command: object, script: DiceScript = {}): this {
    const dice = new ScriptedDice(script);
    this.play(command, dice);
    dice.expectAllRolled();
    return this;
  }

  /** Plays commands that set the stage. */
  after(...commands: object[]): this {
    for (const command of commands) {
      this.play(command, PLAIN_DICE);
      if (this.refusal) throw new Error(`${JSON.stringify(command)} was refused: ${this.refusal.detail}`);
    }
    return this;
  }

  /** Plays each command in a turn of its own, by whoever is active now, and comes round to its next turn. */
  afterTurns(...commands: object[]): this {
    const id = this.state.activeId!;
    for (const command of commands) this.after(command).untilTurnOf({ id });
    return this;
  }

  /** Ends turns until the player's next one. `events` then holds all that happened on the way. */
  untilTurnOf({ id }: { id: string }): this {
    const events = [];
    do events.push(...this.after(endTurn).events);
    while (this.state.activeId !== id);
    this.events = events;
    return this;
  }

  /** Lets the bot play the rest of this turn, choosing with the scripted dice. Returns its commands. */
  botTurn(choices: DiceScript = {}): TacticsCommand[] {
    const random = new ScriptedDice(choices);
    const commands = [];
    for (const { turn } = this.state; this.state.turn === turn && this.state.status === 'active';) {
      commands.push(tactics.bot(this.state, this.content, random));
      this.after(commands.at(-1)!);
    }
    random.expectAllRolled();
    return commands;
  }

  /** The events of these types, and no more of them, are these, in this order. */
  then(...expected: Expected[]): this {
    expect(this.refusal).toBeUndefined();
    expect(this.events.filter(({ type }) => expected.some((one) => one.type === type))).toMatchObject(
      expected,
    );
    return this;
  }

  thenNo(...types: Parameters<typeof event>[0][]): this {
    expect(this.refusal).toBeUndefined();
    expect(this.events.filter(({ type }) => (types as string[]).includes(type))).toEqual([]);
    return this;
  }

  thenRefused(code: keyof typeof tactics.refusals, detail = ''): this {
    expect(this.refusal).toMatchObject({ code, detail: expect.stringContaining(detail) });
    expect(this.events).toEqual([]);
    return this;
  }

  of({ id }: { id: string }) {
    return combatantOf(this.state, id);
  }

  statusesOf(player: Player): string[] {
    return this.of(player).statuses.map(({ statusId }) => statusId);
  }

  get log(): string[] {
    const own = this.events.filter(({ type }) => !type.startsWith('Battle')) as TacticsEvent[];
    return own.map((one) => tactics.describe(this.state, this.content, one));
  }

  commandOf(command: object): TacticsCommand {
    return tactics.schemas.command.parse(
      'teamId' in command || 'winner' in command ? command : { actorId: this.state.activeId, ...command },
    );
  }

  private play(command: object, dice: Dice): void {
    const { state, content } = this;
    const checked = this.commandOf(command);
    const { events, refusal } = resolve(tactics, { state, content, dice }, (resolution) =>
      tactics.decide(resolution, checked),
    );
    this.events = events;
    this.refusal = refusal;
  }
}
