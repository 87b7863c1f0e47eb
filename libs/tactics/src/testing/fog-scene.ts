import { openingOf, Referee, Refusal, Seed, stateSeenBy } from '@skald/engine';
import type { Showing } from '@skald/engine';
import type { TacticsState } from '../battle/state';
import { tactics } from '../ruleset';
import { endTurn, having } from './cast';
import type { Player } from './cast';
import { contentOf } from './content';
import { PLAIN_DICE, prepared, requestOf } from './scene';
import type { Setting } from './scene';

/** A fogged battle in which the players take their turns in the order given. Every attack hits, and other dice show 1. */
export function inFog(...parts: (Player | Setting)[]): FogScene {
  const players = parts
    .filter((part): part is Player => 'id' in part)
    .map((player, place) => having(player, { initiative: 60 - 5 * place }));
  const setting: Setting = Object.assign({}, ...parts.filter((part) => !('id' in part)));
  return new FogScene({ ...requestOf(players, setting), fogOfWar: true }, setting);
}

class FogScene {
  refusal: Refusal | undefined;
  /** Of the last command, or of the opening. */
  events: { type: string; data: object }[];
  private showings: Showing[] = [];
  private readonly referee: Referee;
  readonly content;

  constructor(request: object, setting: Setting) {
    const content = contentOf(setting.files, setting.rulesVersion);
    const setup = prepared(request, setting);
    if (setup instanceof Refusal) throw new Error(setup.detail);
    const seed = Seed.fromText('fog');
    const onShown = (showing: Showing) => this.showings.push(showing);
    const { referee, events } = Referee.start(
      { ruleset: tactics, content: content.compiled, seed, dice: PLAIN_DICE, onShown },
      openingOf({ ruleset: tactics, content, setup, seed, practice: true }),
    );
    [this.referee, this.events, this.content] = [referee, events.slice(1), content.compiled];
  }

  get truth(): TacticsState {
    return this.referee.position.state as TacticsState;
  }

  seenBy(audience: string): TacticsState {
    return stateSeenBy(this.referee.position, audience) as TacticsState;
  }

  idsSeenBy(audience: string): string[] {
    return this.seenBy(audience)
      .combatants.map(({ id }) => id)
      .sort();
  }

  /** What an audience was shown of the last command, with what was concealed left out. */
  shownTo(audience: string, ...types: string[]) {
    return this.events
      .flatMap((event, i) => {
        const shown = this.showings[i]?.to[audience] ?? 'whole';
        return shown === 'concealed' ? [] : shown === 'whole' ? event : { type: event.type, data: shown };
      })
      .filter(({ type }) => types.length === 0 || types.includes(type));
  }

  when(command: object): this {
    this.showings = [];
    const body = 'teamId' in command ? command : { actorId: this.truth.activeId, ...command };
    const outcome = this.referee.execute(tactics.schemas.command.parse(body));
    [this.events, this.refusal] = outcome instanceof Refusal ? [[], outcome] : [outcome, undefined];
    return this;
  }

  after(...commands: object[]): this {
    for (const command of commands) {
      if (this.when(command).refusal) {
        throw new Error(`${JSON.stringify(command)} was refused: ${this.refusal!.detail}`);
      }
    }
    return this;
  }

  untilTurnOf({ id }: { id: string }): this {
    do this.after(endTurn);
    while (this.truth.activeId !== id);
    return this;
  }

  /** The bot plays for one team, and the others pass, until `isDone` or for so many rounds. */
  botPlays(teamId: string, rounds: number, isDone: () => boolean): this {
    while (!isDone() && this.truth.round <= rounds) {
      if (this.truth.activeTeamId === teamId) this.referee.playTurn();
      else this.after(endTurn);
    }
    return this;
  }
}
