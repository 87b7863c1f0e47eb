import type { Audience, EndingEvent } from '@skald/engine/rules';
import type { Board } from '../battle/board';
import type { TacticsEvent } from '../battle/events';
import { combatantOf, findCombatant, sideOf } from '../battle/roster';
import type { Combatant, Zone } from '../battle/state';
import type { Cell } from '../grid/grid';
import { isUnseenBy, sightsOf, watchersOf } from './sight';

interface Scene extends Board {
  readonly isLong: boolean;
  emit(event: TacticsEvent): void;
}

/** Tells, in events, who comes to see whom in the course of one command. It is for the whole state of a fogged battle. */
export class Sightings {
  constructor(private readonly scene: Scene) {}

  /** Who is shown an event goes by who sees its combatants, so that has to be settled first. */
  before({ type, data }: TacticsEvent | EndingEvent): void {
    if (type === 'CombatantMoved') this.leaveFor(data.actorId, data.path.at(-1));
    else if (type === 'CombatantRevived') this.leaveFor(data.targetId, data.position);
    else if (type === 'AttackRolled' || type === 'AbilityUsed' || type === 'ItemUsed') {
      this.giveAway(data.actorId, data.targetId);
    } else if (type === 'CombatantCollided' && data.cost !== undefined) {
      this.giveAway(data.obstacleId, data.combatantId);
    }
  }

  after({ type, data }: TacticsEvent | EndingEvent): void {
    if (type === 'CombatantMoved') this.ofCombatants();
    else if (type === 'ZoneCreated') this.ofZones(this.scene.state.zones.slice(-1));
    else if (type === 'CombatantSpawned') {
      // Nobody sights it yet, since the statuses that it starts with may hide it.
      const { id: combatantId, teamId } = data.combatant;
      this.scene.emit({ type: 'CombatantListed', data: { combatantId, teamId, turnIndex: data.turnIndex } });
    }
  }

  /** Sightings that a long command has no room for are left to the next. */
  ofCombatants(): void {
    const { scene } = this;
    if (scene.state.status !== 'active') return;
    for (const one of scene.state.combatants) {
      // Whoever has left the field stays as each audience last knew it.
      if (one.condition === 'fled' || one.condition === 'conceded') continue;
      const watchers = watchersOf(scene, one);
      this.keepOnly(one, watchers);
      if (!scene.isLong) this.add(one, watchers);
    }
  }

  /** Nobody can answer within a command, so once at its end is enough. */
  ofZones(zones: readonly Zone[] = this.scene.state.zones): void {
    const { scene } = this;
    for (const known of zones) {
      if (scene.state.status !== 'active' || scene.isLong) return;
      const { sights: before = {}, ...zone } = known;
      const changed = [...sightsOf(scene, known)].filter(([audience, marks]) => marks !== before[audience]);
      if (changed.length > 0) {
        scene.emit({ type: 'ZoneSighted', data: { zone, sights: Object.fromEntries(changed) } });
      }
    }
  }

  private leaveFor(id: string, cell: Cell | undefined): void {
    const mover = combatantOf(this.scene.state, id);
    if (!cell || !mover.seenBy?.length) return;
    this.keepOnly(mover, watchersOf(this.scene, { ...mover, position: cell, exposedTo: undefined }));
  }

  private giveAway(id: string | undefined, toId: string | undefined): void {
    const { state } = this.scene;
    const [one, other] = [findCombatant(state, id), findCombatant(state, toId)];
    if (!one || !other || !isUnseenBy(state, other.teamId, one)) return;
    this.add(one, watchersOf(this.scene, { ...one, exposedTo: [...(one.exposedTo ?? []), sideOf(other)] }));
  }

  private add(one: Combatant, watchers: readonly Audience[]): void {
    const by = watchers.filter((audience) => !one.seenBy?.includes(audience));
    if (by.length > 0) this.scene.emit({ type: 'CombatantSighted', data: { combatant: outsideOf(one), by } });
  }

  private keepOnly({ id: combatantId, seenBy = [] }: Combatant, watchers: readonly Audience[]): void {
    const by = seenBy.filter((audience) => !watchers.includes(audience));
    if (by.length > 0) this.scene.emit({ type: 'CombatantLost', data: { combatantId, by } });
  }
}

/** A combatant as an enemy sees it. What it wears shows, and what it carries, has spent or plans does not. */
export function outsideOf(one: Combatant): Combatant {
  const { seenBy, exposedTo, usesLeft, rechargingIds, triggerUses, ...visible } = one;
  return {
    ...visible,
    characterId: null,
    items: [],
    currency: {},
    experience: 0,
    resources: [],
    cooldowns: [],
    comboProgress: [],
  };
}
