import { failCombos, failOrphanedCombos } from '../combos/progress';
import { awardExperience } from '../heroes/experience';
import { closeIfLooted, collectForBots } from '../loot/collecting';
import { dropLoot } from '../loot/drops';
import { failObjectives, meetObjectives } from '../objectives/objectives';
import { endChain } from '../triggers/firing';
import type { Departure, Fight } from './fight';
import { isStanding, isTeamFighting, sideOf, sideOfTeam } from './roster';
import type { TacticsState } from './state';

/** Ends the chain, and then deals with those who have left the fight: their loot and experience, the combos they spoil, and victory. Last comes who sees whom. */
export function settle(fight: Fight, isRoundOver = false): void {
  endChain(fight);
  if (fight.departures.length > 0 || fight.state.objectives) settleDepartures(fight, isRoundOver);
  fight.sightings?.ofCombatants();
}

function settleDepartures(fight: Fight, isRoundOver: boolean): void {
  const departures = fight.departures.splice(0);
  if (departures.length > 0) {
    failOrphanedCombos(fight);
    for (const departure of departures) dropLoot(fight, departure);
    awardExperience(fight, departures);
  }
  if (fight.state.objectives && settleObjectives(fight, departures, isRoundOver)) return;
  if (departures.length > 0) {
    const wasConceded = departures.some(({ combatant }) => combatant.condition === 'conceded');
    endIfOneIsLeft(fight, wasConceded ? 'conceded' : 'last-team-standing');
  }
}

export function endIfOneIsLeft(fight: Fight, reason: string): void {
  const [winner, rival] = sidesFighting(fight.state);
  if (rival === undefined) endBattle(fight, winner ?? null, winner === undefined ? 'no-survivors' : reason);
}

function sidesFighting(state: TacticsState): string[] {
  return [
    ...new Set(
      state.teams.filter(({ id }) => isTeamFighting(state, id)).map(({ id }) => sideOfTeam(state, id)),
    ),
  ];
}

/** Returns whether they have ended the battle. A loss counts before a win that comes with it. */
function settleObjectives(fight: Fight, departures: readonly Departure[], isRoundOver: boolean): boolean {
  const { state } = fight;
  const losers = failObjectives(fight, departures);
  const met = [...meetObjectives(fight, departures, isRoundOver)];
  if (losers.size + met.length === 0) return false;
  const left = met.length > 0 ? met : sidesFighting(state).filter((side) => !losers.has(side));
  if (met.length > 0 || left.length <= 1) {
    endBattle(fight, left.length === 1 ? (left[0] ?? null) : null, 'objective');
    return true;
  }
  // The other sides fight on.
  for (const combatant of state.combatants) {
    if (!isStanding(combatant) || !losers.has(sideOf(combatant))) continue;
    fight.emit({ type: 'CombatantFled', data: { combatantId: combatant.id } });
  }
  failOrphanedCombos(fight);
  endChain(fight);
  return false;
}

/** `side` is null for a draw. */
export function endBattle(fight: Fight, side: string | null, reason: string): void {
  const { state } = fight;
  for (const combatant of state.combatants) failCombos(fight, combatant, 'battle-ended');
  const winners = state.teams.filter(({ id }) => sideOfTeam(state, id) === side).map(({ id }) => id);
  const [winner = null] = winners;
  const hasSides = winner !== null && state.teams.some((team) => team.side !== undefined);
  fight.emit({ type: 'BattleEnded', data: { winner, ...(hasSides && { winners }), reason } });
  collectForBots(fight);
  closeIfLooted(fight);
}
