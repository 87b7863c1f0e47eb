import type { Dice, EndingEvent, Resolution } from '@skald/engine/rules';
import type { TacticsContent } from '../content/content';
import { Sightings } from '../fog/sightings';
import { TACTICS_LIMITS } from '../limits';
import type { TacticsTypes } from '../ruleset-types';
import { hasAnyoneFeatures } from '../passives/features';
import { Chain } from '../triggers/chain';
import type { Board } from './board';
import { CommandSize } from './command-size';
import type { TacticsEvent } from './events';
import { ThrownRolls } from './rolls';
import type { Rolls } from './rolls';
import { combatantOf } from './roster';
import type { Combatant, TacticsState } from './state';

/** Someone who has left the fight. */
export interface Departure {
  readonly combatant: Combatant;
  /** The team that defeated it, when that earns loot and experience. */
  creditedTeamId: string | null;
}

function mayGiveFeature({ type }: TacticsEvent | EndingEvent): boolean {
  return type === 'CombatantSpawned' || type === 'CombatantTransformed' || type === 'StatusApplied';
}

/** Frequent events that change nobody's cell, standing, features or statuses. */
const INERT: ReadonlySet<string> = new Set<TacticsEvent['type']>([
  'AttackRolled',
  'DamageDealt',
  'Healed',
  'ResourceRegained',
  'RoundStarted',
  'TurnStarted',
  'ZoneAged',
  'ZoneTicked',
]);

/** One command being played out. */
export class Fight implements Board {
  readonly state: TacticsState;
  readonly content: TacticsContent;
  readonly dice: Dice;
  /** The board as the team that sent the command knows it. Without fog of war that is the board itself. */
  readonly known: Board;
  readonly rolls: Rolls;
  /** With fog of war, unless the rolls are only imagined, as for odds. */
  readonly sightings: Sightings | undefined;
  /** Those whose leaving is not yet settled. An action runs to its end before loot, experience and victory are. */
  readonly departures: Departure[] = [];
  readonly chain = new Chain();
  /** Whether auras and sources were checked after the last event that could matter to them. */
  areStatusesFresh = false;
  /** The state names the last turn's combatant until the next starts, and triggers fire in between. */
  private isBetweenTurns = false;
  private readonly size = new CommandSize();
  private emitted = 0;
  private isCutShort = false;
  private isBounded: boolean;
  private isFeatured: boolean | undefined;

  constructor(
    private readonly resolution: Resolution<TacticsTypes>,
    imagined?: Rolls,
  ) {
    this.rolls = imagined ?? new ThrownRolls(resolution.dice);
    this.state = resolution.state;
    this.content = resolution.content;
    this.dice = resolution.dice;
    const { state, known, content } = resolution;
    this.known = known ? { state: known, content } : this;
    this.sightings = state.fog && !imagined ? new Sightings(this) : undefined;
    this.isBounded = content.switches.capsCommandSize || state.fog !== undefined;
  }

  /** False when nobody has a trigger or a passive, which spares each step and blow a search of the board. */
  get mayHaveFeatures(): boolean {
    return (this.isFeatured ??= hasAnyoneFeatures(this));
  }

  get isLong(): boolean {
    return (
      this.emitted >= TACTICS_LIMITS.longCommand ||
      this.isCutShort ||
      (this.isBounded && this.size.reaches(TACTICS_LIMITS.longCommandSize))
    );
  }

  /**
   * Asked before each effect that content can repeat or enlarge. From the first no, which the log tells of, the answer
   * stays no. `characters` is for an event whose size nothing else bounds, and `events` for many that cannot be parted.
   */
  hasRoom(characters = 0, events = 0): boolean {
    if (this.isCutShort) return false;
    if (!this.isBounded) return true;
    const { chainedEvents, commandSize } = TACTICS_LIMITS;
    return (
      (this.emitted + events < chainedEvents && !this.size.reaches(commandSize - characters)) ||
      this.cutShort()
    );
  }

  /** The same, for what can feed itself or multiply. */
  hasRoomToChain(characters = 0): boolean {
    this.bound();
    return this.hasRoom(characters);
  }

  /** Holds the rest of the command to the limits in version 1 too. It is for mechanics that no battle of 0.1.0 had. */
  bound(): void {
    this.isBounded = true;
  }

  /** One of the sending team's side, as that team knows it. */
  asKnown(combatant: Combatant): Combatant {
    return this.known === this ? combatant : combatantOf(this.known.state, combatant.id);
  }

  isTakingTurn({ id }: Combatant): boolean {
    return this.state.activeId === id && !this.isBetweenTurns;
  }

  emit(event: TacticsEvent | EndingEvent): void {
    this.sightings?.before(event);
    this.emitted += 1;
    this.size.add(event);
    if (event.type === 'TurnEnded' || event.type === 'TurnStarted') {
      this.isBetweenTurns = event.type === 'TurnEnded';
    }
    this.resolution.emit(event);
    if (this.areStatusesFresh && !INERT.has(event.type)) this.areStatusesFresh = false;
    if (this.isFeatured === false && mayGiveFeature(event)) this.isFeatured = undefined;
    this.sightings?.after(event);
  }

  private cutShort(): false {
    this.isCutShort = true;
    this.emit({ type: 'CommandCutShort', data: {} });
    return false;
  }
}
