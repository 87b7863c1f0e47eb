import {
  battleOf,
  NO_HASH,
  openingOf,
  recordCommand,
  Referee,
  Refusal,
  Seed,
  SigningKey,
} from '@skald/engine';
import type { BattleOpening, Dice, DomainEvent, PlayContext } from '@skald/engine';
import { shippedContent } from '@skald/engine/testing';
import type { TacticsState } from '../battle/state';
import { TACTICS_VERSIONS } from '../ruleset';

/** What one request adds to the log. */
export interface Append {
  /** As a store counts them: the text of each envelope, and its type. */
  readonly bytes: number;
  readonly events: DomainEvent[];
  readonly commands: string[];
}

const LOWEST: Dice = { roll: () => 1 };
const KEY = new SigningKey(new Uint8Array(32));
const AT = new Date(0).toISOString();

/** A battle under one version of the rules, which legal commands bring to the point that a test measures. */
export class StagedBattle {
  private readonly context: PlayContext;
  private readonly opening: BattleOpening;
  private readonly referee: Referee;

  constructor(rulesVersion: number, files: Record<string, unknown>, request: object) {
    const ruleset = TACTICS_VERSIONS.find((version) => version.rulesVersion === rulesVersion)!;
    const content = shippedContent(ruleset, files);
    const setup = ruleset.prepare(ruleset.schemas.setupRequest.parse(request), content.compiled);
    if (setup instanceof Refusal) throw new Error(setup.detail);
    const seed = Seed.fromText('staged');
    this.context = { ruleset, content: content.compiled, seed };
    this.opening = openingOf({ ruleset, content, setup, seed, practice: true });
    this.referee = Referee.start({ ...this.context, dice: LOWEST, isRehearsal: true }, this.opening).referee;
  }

  get state(): TacticsState {
    return this.referee.position.state as TacticsState;
  }

  /** Plays commands that set the stage, with every die showing 1. */
  after(...commands: object[]): this {
    for (const command of commands) {
      const outcome = this.referee.execute(this.completed(command));
      if (outcome instanceof Refusal) throw new Error(outcome.detail);
    }
    return this;
  }

  /** Plays a command as a server does, with real dice and envelopes. `auto` is the bot's whole turn. */
  append(command: object): Append {
    const { version } = this.referee.position;
    const head = { battleId: '00000000-0000-0000-0000-000000000000', version, hash: NO_HASH, at: AT };
    const battle = battleOf(head, this.opening, this.referee.position);
    const sealed = recordCommand(
      this.context,
      battle,
      this.completed(command),
      { sender: 'timer', at: AT },
      KEY,
    );
    if (sealed instanceof Refusal) throw new Error(sealed.detail);
    this.referee.position.version = battle.version;
    const envelopes = sealed.map(({ text }) => JSON.parse(text));
    return {
      bytes: sealed.reduce((sum, { text, type }) => sum + Buffer.byteLength(text) + type.length, 0),
      events: envelopes,
      commands: envelopes.flatMap(({ command }) => command?.body.type ?? []),
    };
  }

  private completed(command: object): { type: string } {
    return (
      'teamId' in command || 'winner' in command ? command : { actorId: this.state.activeId, ...command }
    ) as { type: string };
  }
}
