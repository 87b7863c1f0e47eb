import type { Fight } from '../battle/fight';
import { combatantOf, findCombatant, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { nearestCell } from '../grid/grid';
import { TACTICS_LIMITS } from '../limits';
import { freeCellsBeside } from '../movement/leap';
import { numberedId } from '../setup/new-combatant';
import { enterZones } from '../zones/presence';
import { DEFAULT_TIER } from './definition';
import { newMonster } from './spawning';
import { traitsWith, traitValue } from './traits';

const TURNS_BETWEEN_SUMMONINGS = 3;
const MOST_SUMMONS_ALIVE = 3;

export function summon(fight: Fight, summoner: Combatant): void {
  if ((summoner.turnsTaken - 1) % TURNS_BETWEEN_SUMMONINGS !== 0) return;
  for (const trait of traitsWith(fight.content, summoner, 'Summoner')) {
    const monsterId = trait.summonId ?? summoner.monsterId;
    const alive = fight.state.combatants.filter(
      (other) => other.summonerId === summoner.id && isStanding(other),
    );
    const count = Math.min(traitValue(trait), MOST_SUMMONS_ALIVE - alive.length);
    for (let summoned = 0; summoned < count && monsterId !== null; summoned++) {
      summonOne(fight, summoner, monsterId);
    }
  }
}

function summonOne(fight: Fight, summoner: Combatant, monsterId: string): void {
  const { state, content } = fight;
  const position = nearestCell(freeCellsBeside(state, summoner), summoner.position);
  if (!position || state.combatants.length >= TACTICS_LIMITS.combatantsEver) return;

  const monster = content.monsters.get(monsterId);
  const id = numberedId(monsterId, (taken) => findCombatant(state, taken) !== undefined);
  const combatant: Combatant = {
    ...newMonster(
      { id, teamId: summoner.teamId, name: monster.name, position },
      { monster, tier: content.tiers.get(DEFAULT_TIER) },
    ),
    experienceValue: 0,
    summonerId: summoner.id,
    firstRound: state.round + 1,
  };
  // A monster may have any number of resistances, and only the set-up's own were measured.
  if (!fight.hasRoom(JSON.stringify(combatant).length)) return;
  const earlierSummons = state.combatants.filter(({ summonerId }) => summonerId === summoner.id);
  const turnIndex = state.turnOrder.indexOf(summoner.id) + earlierSummons.length + 1;
  fight.emit({ type: 'CombatantSpawned', data: { combatant, turnIndex } });
  enterZones(fight, combatantOf(state, id));
}
