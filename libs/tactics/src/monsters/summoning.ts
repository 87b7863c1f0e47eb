import type { Fight } from '../battle/fight';
import { combatantOf, headcount, isIdTaken, isStanding, sideField } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { nearestCell } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { TACTICS_LIMITS } from '../limits';
import { freeCellsAround } from '../movement/free-cells';
import { numberedId } from '../setup/new-combatant';
import { enterZones } from '../zones/presence';
import { DEFAULT_TIER } from './definition';
import { newMonster } from './spawning';
import { traitsWith, traitValue } from './traits';

/** In fog of war everyone learns a summons's id, which must not tell its kind. */
export const UNTOLD_KIND = 'summons';

const TURNS_BETWEEN_SUMMONINGS = 3;
const MOST_SUMMONS_ALIVE = 3;
const SUMMONING_REACH = 2;

/** What a Summoner trait does as its bearer's turn starts. */
export function summon(fight: Fight, summoner: Combatant): void {
  if ((summoner.turnsTaken - 1) % TURNS_BETWEEN_SUMMONINGS !== 0) return;
  for (const trait of traitsWith(fight.content, summoner, 'Summoner')) {
    const monsterId = trait.summonId ?? summoner.monsterId;
    const alive = fight.state.combatants.filter(
      (other) => other.summonerId === summoner.id && isStanding(other),
    );
    const count = Math.min(traitValue(trait), MOST_SUMMONS_ALIVE - alive.length);
    for (let summoned = 0; summoned < count && monsterId !== null; summoned++) {
      const { position } = summoner;
      summonOne(
        fight,
        summoner,
        monsterId,
        nearestCell(freeCellsAround(fight.state, position), position),
        [],
      );
    }
  }
}

/** The `summon` effect. Unlike a Summoner's, these have the traits that their kind is born with. */
export function summonAround(
  fight: Fight,
  summoner: Combatant,
  { monsterId, count }: { monsterId: string; count: number },
  center: Cell,
): void {
  const { innateTraitIds } = fight.content.monsters.get(monsterId);
  for (let summoned = 0; summoned < count && fight.hasRoomToChain(); summoned++) {
    const position = nearestCell(freeCellsAround(fight.state, center, SUMMONING_REACH), center);
    if (!position) return;
    summonOne(fight, summoner, monsterId, position, innateTraitIds);
  }
}

function summonOne(
  fight: Fight,
  summoner: Combatant,
  monsterId: string,
  position: Cell | undefined,
  traitIds: string[],
): void {
  const { state, content } = fight;
  if (!position || headcount(state) >= TACTICS_LIMITS.combatantsEver) return;

  const monster = content.monsters.get(monsterId);
  const id = numberedId(state.fog ? UNTOLD_KIND : monsterId, (taken) => isIdTaken(state, taken));
  const combatant: Combatant = {
    ...newMonster(
      { id, teamId: summoner.teamId, name: monster.name, position },
      { monster, tier: content.tiers.get(DEFAULT_TIER) },
    ),
    ...sideField(state, summoner.teamId),
    traitIds: [...traitIds],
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
