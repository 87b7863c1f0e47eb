import { refillResources } from '../abilities/resources';
import { endBattle, settle } from '../battle/ending';
import type { EventData } from '../battle/events';
import type { Fight } from '../battle/fight';
import { combatantOf, isStanding } from '../battle/roster';
import type { ActiveStatus, Combatant } from '../battle/state';
import { failCombos, shrinkWindows } from '../combos/progress';
import { summon } from '../monsters/summoning';
import { regenerate } from '../monsters/trait-effects';
import { isStunned } from '../statuses/modifiers';
import { removeSpentStatuses, tickStatuses } from '../statuses/statuses';
import { ageZones } from '../zones/lifetime';
import { tickZones } from '../zones/presence';

/** Ends the active combatant's turn and goes on to the next that can be played. */
export function passTurn(fight: Fight, actor: Combatant): void {
  endTurn(fight, actor, 'ended');
  startTurnFrom(fight, fight.state.turnOrder.indexOf(actor.id) + 1);
}

/** Goes round the order from `place` until someone has a turn to play, or the fight is over. */
export function startTurnFrom(fight: Fight, firstPlace: number): void {
  const { state } = fight;
  for (let place = firstPlace; ; place++) {
    if (place === state.turnOrder.length) {
      if (state.round === state.maxRounds) {
        endBattle(fight, null, 'round-limit');
        return;
      }
      fight.emit({ type: 'RoundStarted', data: { round: state.round + 1 } });
      place = 0;
    }
    const actor = combatantOf(state, state.turnOrder[place]);
    if (!isStanding(actor) || actor.firstRound > state.round) {
      ageZones(fight, actor);
      continue;
    }
    startTurn(fight, actor);
    settle(fight);
    const canPlay = isStanding(actor) && !isStunned(fight.content, actor);
    if (canPlay || state.status === 'ended') return;
    // Everyone may be stunned for hundreds of rounds. A long command leaves the turn open, for `end-turn` to go on.
    if (fight.isLong) return;
    endTurn(fight, actor, 'stunned');
  }
}

function startTurn(fight: Fight, actor: Combatant): void {
  fight.emit({ type: 'TurnStarted', data: { actorId: actor.id } });
  tickZones(fight, actor);
  ageZones(fight, actor);
  tickStatuses(fight, actor);
  if (!isStanding(actor)) return;
  regenerate(fight, actor);
  refillResources(fight, actor);
  shrinkWindows(fight, actor);
  if (!isStunned(fight.content, actor)) summon(fight, actor);
}

function endTurn(fight: Fight, actor: Combatant, reasonIfStanding: 'ended' | 'stunned'): void {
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
}

function durationLeft(
  { state, content }: Fight,
  { statusId, remainingDuration, fresh }: ActiveStatus,
): number {
  // A stun gained before this turn's action has cost the turn already, and must not cost the next as well.
  const tookThisAction = !state.hasActed && content.statuses.get(statusId).preventsActions;
  return fresh && !tookThisAction ? remainingDuration : Math.max(0, remainingDuration - 1);
}
