import { openingState } from '@skald/engine/rules';
import type { Resolution } from '@skald/engine/rules';
import { Fight } from '../battle/fight';
import type { Combatant, TacticsState } from '../battle/state';
import { newHero, withEquipment } from '../heroes/new-hero';
import { drawBreed, drawName, drawTraitIds, newMonster } from '../monsters/spawning';
import type { TacticsTypes } from '../ruleset-types';
import { startTurnFrom } from '../turns/turns';
import type { Overrides } from './request';
import type { Member, TacticsSetup } from './setup';

export function initialState({ grid, maxRounds, teams }: TacticsSetup): TacticsState {
  return {
    ...openingState(),
    grid,
    maxRounds,
    teams: teams.map(({ id, controller }) => ({ id, controller, mayLoot: true })),
    combatants: [],
    turnOrder: [],
    activeId: null,
    movementSpent: 0,
    hasActed: false,
    tickedZoneIds: [],
    zones: [],
    zonesCreated: 0,
    loot: Object.fromEntries(teams.map(({ id }) => [id, { currency: {}, items: [] }])),
  };
}

export function start(resolution: Resolution<TacticsTypes>, setup: TacticsSetup): void {
  const fight = new Fight(resolution);
  for (const team of setup.teams) {
    for (const member of team.members) {
      const combatant = createMember(fight, team.id, member);
      const initiativeRoll = fight.dice.roll(20);
      combatant.initiative = initiativeRoll + combatant.initiativeModifier;
      const turnIndex = fight.state.combatants.filter((earlier) => !actsBefore(combatant, earlier)).length;
      fight.emit({ type: 'CombatantSpawned', data: { combatant, turnIndex, initiativeRoll } });
    }
  }
  // From past the last place, which is where a round begins.
  startTurnFrom(fight, fight.state.turnOrder.length);
}

function actsBefore(a: Combatant, b: Combatant): boolean {
  return a.initiative === b.initiative
    ? a.initiativeModifier > b.initiativeModifier
    : a.initiative > b.initiative;
}

function createMember({ content, dice }: Fight, teamId: string, member: Member): Combatant {
  if ('classId' in member) {
    return withEquipment(content, overridden(newHero(content, teamId, member), member.overrides));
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
    position: { ...member.position },
  };
  return overridden({ ...newMonster(placement, breed), traitIds }, member.overrides);
}

function overridden(combatant: Combatant, overrides: Overrides | undefined): Combatant {
  if (!overrides) return combatant;
  const maxHealth = overrides.maxHealth ?? Math.max(combatant.maxHealth, overrides.health ?? 0);
  return {
    ...combatant,
    maxHealth,
    health: overrides.health ?? maxHealth,
    attack: overrides.attack ?? combatant.attack,
    defense: overrides.defense ?? combatant.defense,
    speed: overrides.speed ?? combatant.speed,
    initiativeModifier: overrides.initiative ?? combatant.initiativeModifier,
    resistances: { ...combatant.resistances, ...overrides.resistances },
  };
}
