import { failCombos, failOrphanedCombos } from '../combos/progress';
import { awardExperience } from '../heroes/experience';
import { closeIfLooted, collectForBots } from '../loot/collecting';
import { dropLoot } from '../loot/drops';
import type { Fight } from './fight';
import { isTeamStanding } from './roster';

/** Deals with those who have just left the fight: their loot and experience, the combos they spoil, and victory. */
export function settle(fight: Fight): void {
  if (fight.departures.length === 0) return;
  const departures = fight.departures.splice(0);
  failOrphanedCombos(fight);
  for (const departure of departures) dropLoot(fight, departure);
  awardExperience(fight, departures);

  const [winner, rival] = fight.state.teams.filter(({ id }) => isTeamStanding(fight.state, id));
  if (rival) return;
  if (!winner) {
    endBattle(fight, null, 'no-survivors');
    return;
  }
  const wasConceded = departures.some(({ combatant }) => combatant.condition === 'conceded');
  endBattle(fight, winner.id, wasConceded ? 'conceded' : 'last-team-standing');
}

export function endBattle(fight: Fight, winner: string | null, reason: string): void {
  for (const combatant of fight.state.combatants) failCombos(fight, combatant, 'battle-ended');
  fight.emit({ type: 'BattleEnded', data: { winner, reason } });
  collectForBots(fight);
  closeIfLooted(fight);
}
