import { refillResources, rollRecharges } from '../abilities/resources';
import { endBattle, settle } from '../battle/ending';
import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import { combatantOf, isStanding } from '../battle/roster';
import type { ActiveStatus, Combatant } from '../battle/state';
import { failCombos, shrinkWindows } from '../combos/progress';
import { summon } from '../monsters/summoning';
import { regenerate } from '../monsters/trait-effects';
import { bringReinforcements } from '../setup/arrivals';
import { removeSpentStatuses, saveAgainstStatuses } from '../statuses/endings';
import { isStunned, statusOn } from '../statuses/modifiers';
import { tickStatus } from '../statuses/ticks';
import { endChain } from '../triggers/firing';
import { forOthers, raise } from '../triggers/raising';
import { ageZones } from '../zones/lifetime';
import { isDue, tickZone } from '../zones/ticks';

/** Ends the active combatant's turn and goes on to the next that can be played. */
export function passTurn(fight: Fight, actor: Combatant): void {
  endTurn(fight, actor, 'ended');
  startTurnFrom(fight, placeAfter(fight, actor));
}

/** Goes round the order from `place` until someone has a turn to play, or the fight is over. */
export function startTurnFrom(fight: Fight, firstPlace: number): void {
  const { state } = fight;
  for (let place = firstPlace; isOn(fight);) {
    if (place === state.turnOrder.length) {
      startRound(fight);
      place = 0;
      continue;
    }
    const actor = combatantOf(state, state.turnOrder[place]);
    if (!isStanding(actor) || actor.firstRound > state.round) {
      if (fight.isLong && !state.combatants.some(isStanding)) {
        // Reinforcements may be hundreds of rounds away. One of the fallen is left a turn, for `end-turn` to go on.
        fight.emit({ type: 'TurnStarted', data: { actorId: actor.id } });
        return;
      }
      ageZones(fight, actor);
      place += 1;
      continue;
    }
    startTurn(fight, actor);
    settle(fight);
    const canPlay = isStanding(actor) && !isStunned(fight.content, actor);
    // Everyone may be stunned for hundreds of rounds. A long command leaves the turn open, for `end-turn` to go on.
    if (canPlay || !isOn(fight) || fight.isLong) return;
    endTurn(fight, actor, 'stunned');
    place = placeAfter(fight, actor);
  }
}

function isOn({ state }: Fight): boolean {
  return state.status === 'active';
}

/** Asked afresh, since a summons may have come in before it. */
function placeAfter({ state }: Fight, { id }: Combatant): number {
  return state.turnOrder.indexOf(id) + 1;
}

function startRound(fight: Fight): void {
  const { state, content } = fight;
  if (state.objectives) settle(fight, true);
  if (!isOn(fight)) return;
  if (state.round === state.maxRounds) {
    endBattle(fight, null, 'round-limit');
    return;
  }
  fight.emit({ type: 'RoundStarted', data: { round: state.round + 1 } });
  bringReinforcements(fight);
  if (content.moments.has('round-start')) {
    raise(
      fight,
      state.combatants.map((bearer) => ({ when: 'round-start', bearer, target: bearer })),
    );
  }
  settle(fight);
}

function startTurn(fight: Fight, actor: Combatant): void {
  fight.emit({ type: 'TurnStarted', data: { actorId: actor.id } });
  for (const zone of fight.state.zones) {
    if (!isDue(fight, zone, actor)) continue;
    tickZone(fight, zone, actor);
    endChain(fight);
  }
  ageZones(fight, actor);
  for (const { statusId } of actor.statuses) {
    const status = statusOn(actor, statusId);
    if (!status) continue;
    tickStatus(fight, actor, status);
    endChain(fight);
  }
  if (!isStanding(actor)) return;
  regenerate(fight, actor);
  refillResources(fight, actor);
  rollRecharges(fight, actor);
  shrinkWindows(fight, actor);
  if (!isStunned(fight.content, actor)) summon(fight, actor);
  raise(fight, [{ when: 'turn-start', bearer: actor, target: actor }]);
}

function endTurn(fight: Fight, actor: Combatant, reasonIfStanding: 'ended' | 'stunned'): void {
  // Raised now, while a status that is about to run out still has its triggers. They fire once the turn is over.
  if (fight.mayHaveFeatures) {
    raise(fight, [
      { when: 'turn-end', bearer: actor, target: actor },
      ...forOthers(fight, 'enemy-turn-end', actor),
    ]);
  }
  saveAgainstStatuses(fight, actor);
  const { condition, statuses, cooldowns } = actor;
  const data: EventData<'TurnEnded'> = {
    actorId: actor.id,
    reason: condition === 'standing' ? reasonIfStanding : condition,
  };
  if (statuses.length > 0) {
    data.statuses = statuses.map((status) => ({
      statusId: status.statusId,
      remainingDuration: durationLeft(fight, status),
    }));
  }
  if (cooldowns.length > 0) {
    data.cooldowns = cooldowns
      .map(({ abilityId, remaining, fresh }) => ({ abilityId, remaining: fresh ? remaining : remaining - 1 }))
      .filter(({ remaining }) => remaining > 0);
  }
  fight.emit({ type: 'TurnEnded', data });
  removeSpentStatuses(fight, actor, 'expired');
  failCombos(fight, actor, 'window-expired', ({ windowRemaining }) => windowRemaining === 0);
  settle(fight);
}

function durationLeft(
  { state, content }: Fight,
  { statusId, remainingDuration, fresh }: ActiveStatus,
): number {
  // A stun gained before this turn's action has cost the turn already, and must not cost the next as well.
  const tookThisAction = !state.hasActed && content.statuses.get(statusId).preventsActions;
  return fresh && !tookThisAction ? remainingDuration : Math.max(0, remainingDuration - 1);
}
