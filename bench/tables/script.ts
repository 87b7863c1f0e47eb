import { hash } from 'node:crypto';
import type { TacticsState } from '@skald/tactics';
import { engine, planOf, startBattle } from '../product';
import { policy, SEED, SKIRMISH } from '../skirmish';

export interface ScriptedCommand {
  readonly teamId: string;
  /** With its entropy. */
  readonly body: string;
  /** The battle's, once it is played. */
  readonly version: number;
}

/** The skirmish, with fighters that last as long as is wanted. */
export function skirmishWith(maxHealth: number) {
  const teams = SKIRMISH.setup.teams.map((team) => ({
    ...team,
    members: team.members.map((member) => ({ ...member, overrides: { maxHealth } })),
  }));
  return { ...SKIRMISH, setup: { ...SKIRMISH.setup, teams, maxRounds: 1000 } };
}

/** A fight's commands, worked out beforehand so that the load has nothing to decide. A battle with `SEED` takes them as they are. */
export function scriptOf(encounter: typeof SKIRMISH, length = Infinity): ScriptedCommand[] {
  const { referee } = startBattle(planOf(encounter), SEED);
  const state = referee.position.state as TacticsState;
  const script: ScriptedCommand[] = [];
  while (state.status === 'active' && script.length < length) {
    const teamId = state.activeTeamId!;
    const order = policy(state.combatants, state.activeId!, state.movementSpent > 0, state.hasActed);
    const entropy = hash('sha256', String(script.length)).slice(0, 32);
    const events = referee.execute(order, entropy);
    if (events instanceof engine.Refusal) throw new Error(events.detail);
    script.push({ teamId, body: JSON.stringify({ ...order, entropy }), version: referee.position.version });
  }
  return script;
}
