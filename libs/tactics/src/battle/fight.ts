import type { Dice, EndingEvent, Resolution } from '@skald/engine/rules';
import type { TacticsContent } from '../content/content';
import { TACTICS_LIMITS } from '../limits';
import type { TacticsTypes } from '../ruleset-types';
import type { TacticsEvent } from './events';
import { ThrownRolls } from './rolls';
import type { Rolls } from './rolls';
import type { Combatant, TacticsState } from './state';

/** A battle to be read, not played. */
export interface Board {
  readonly state: TacticsState;
  readonly content: TacticsContent;
}

/** Someone who has left the fight. */
export interface Departure {
  readonly combatant: Combatant;
  /** The team that defeated it, when that is not its own. */
  readonly creditedTeamId: string | null;
}

/** One command being played out. */
export class Fight implements Board {
  readonly state: TacticsState;
  readonly content: TacticsContent;
  readonly dice: Dice;
  /** Those whose leaving is not yet settled. An action runs to its end before loot, experience and victory are. */
  readonly departures: Departure[] = [];
  private emitted = 0;

  constructor(
    private readonly resolution: Resolution<TacticsTypes>,
    readonly rolls: Rolls = new ThrownRolls(resolution.dice),
  ) {
    this.state = resolution.state;
    this.content = resolution.content;
    this.dice = resolution.dice;
  }

  get isLong(): boolean {
    return this.emitted >= TACTICS_LIMITS.longCommand;
  }

  emit(event: TacticsEvent | EndingEvent): void {
    this.emitted += 1;
    this.resolution.emit(event);
  }
}
