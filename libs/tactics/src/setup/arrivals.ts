import type { Fight } from '../battle/fight';
import { combatantOf, sideField } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { copyOfCell } from '../grid/grid';
import { equip, newHero } from '../heroes/new-hero';
import { drawBreed, drawName, drawTraitIds, newMonster } from '../monsters/spawning';
import { freeCellNear } from '../movement/free-cells';
import { applyStatus } from '../statuses/statuses';
import { raise } from '../triggers/raising';
import { enterZones } from '../zones/presence';
import type { Overrides } from './request';
import type { Member } from './setup';

/** Makes a member, rolls its initiative and gives it its place in the order. */
export function spawnMember(fight: Fight, teamId: string, member: Member): Combatant {
  const { state } = fight;
  const combatant = Object.assign(createMember(fight, teamId, member), sideField(state, teamId));
  const initiativeRoll = fight.dice.roll(20);
  if (member.abilityIds) combatant.abilityIds = [...new Set([...combatant.abilityIds, ...member.abilityIds])];
  combatant.initiative = initiativeRoll + combatant.initiativeModifier;
  combatant.firstRound = Math.max(1, state.round);
  // Summons roll no initiative, and stay behind their summoners.
  const slower = new Set(
    state.combatants
      .filter((other) => other.summonerId === null && actsBefore(combatant, other))
      .map(({ id }) => id),
  );
  const place = state.turnOrder.findIndex((id) => slower.has(id));
  const turnIndex = place < 0 ? state.turnOrder.length : place;
  fight.emit({ type: 'CombatantSpawned', data: { combatant, turnIndex, initiativeRoll } });
  return combatantOf(state, member.id);
}

/** What follows a member's spawning: its starting statuses, and its `battle-start` triggers, which are left to fire. */
export function welcome(fight: Fight, newcomers: readonly (readonly [Combatant, Member])[]): void {
  for (const [combatant, { statuses = [] }] of newcomers) {
    const { id: actorId, teamId } = combatant;
    for (const status of statuses) {
      if (fight.hasRoomToChain()) applyStatus(fight, { source: 'setup', actorId, teamId }, combatant, status);
    }
  }
  raise(
    fight,
    newcomers.map(([bearer]) => ({ when: 'battle-start', bearer, target: bearer })),
  );
}

/** Brings a member into a battle under way, on its cell or the nearest free one. False when there is none. */
export function bringIn(fight: Fight, teamId: string, member: Member): boolean {
  const position = freeCellNear(fight.state, member.position);
  if (!position) return false;
  const combatant = spawnMember(fight, teamId, { ...member, position });
  enterZones(fight, combatant);
  welcome(fight, [[combatant, member]]);
  return true;
}

/** Those who are due. One for whom the board or the command has no room waits for the next round. */
export function bringReinforcements(fight: Fight): void {
  const { state } = fight;
  for (const { teamId, member } of state.reinforcements ?? []) {
    fight.bound();
    if ((member.arrivesInRound ?? 1) <= state.round && !fight.isLong) bringIn(fight, teamId, member);
  }
}

function actsBefore(a: Combatant, b: Combatant): boolean {
  return a.initiative === b.initiative
    ? a.initiativeModifier > b.initiativeModifier
    : a.initiative > b.initiative;
}

function createMember({ content, dice }: Fight, teamId: string, member: Member): Combatant {
  if ('classId' in member) {
    return equip(content, override(newHero(content, teamId, member), member.overrides));
  }
  const breed =
    'random' in member
      ? drawBreed(dice, content, member.random.tag)
      : { monster: content.monsters.get(member.monsterId), tier: content.tiers.get(member.tierId) };
  const traitIds = 'traitIds' in member && member.traitIds ? [...member.traitIds] : drawTraitIds(dice, breed);
  const placement = {
    id: member.id,
    teamId,
    name: member.name ?? drawName(dice, breed),
    position: copyOfCell(member.position),
  };
  return override(Object.assign(newMonster(placement, breed), { traitIds }), member.overrides);
}

/** In place. */
function override(combatant: Combatant, overrides: Overrides | undefined): Combatant {
  if (!overrides) return combatant;
  const maxHealth = overrides.maxHealth ?? Math.max(combatant.maxHealth, overrides.health ?? 0);
  combatant.maxHealth = maxHealth;
  combatant.health = overrides.health ?? maxHealth;
  combatant.attack = overrides.attack ?? combatant.attack;
  combatant.defense = overrides.defense ?? combatant.defense;
  combatant.speed = overrides.speed ?? combatant.speed;
  combatant.initiativeModifier = overrides.initiative ?? combatant.initiativeModifier;
  if (overrides.resistances) combatant.resistances = { ...combatant.resistances, ...overrides.resistances };
  if (overrides.sight !== undefined) combatant.sight = overrides.sight;
  return combatant;
}
