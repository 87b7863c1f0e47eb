import { setTimeout as sleep } from 'node:timers/promises';
import { times } from '../support/cluster';
import type { Fleet } from './fleet';
import { Player } from './player';

export interface SoakPlan {
  commands: number;
  players: number;
  faults: number;
}

export function commandsOf(players: Player[]): number {
  return players.reduce((sum, { commands }) => sum + commands, 0);
}

/** Plays until the commands are acknowledged and the faults, spread evenly among them, have all struck. */
export async function soak(
  fleet: Fleet,
  plan: SoakPlan,
  onFault?: (commands: number) => void,
): Promise<Player[]> {
  const players = await times(plan.players, (number) => Player.join(fleet, number));
  let isOver = false;
  const reach = async (commands: number) => {
    while (!isOver && commandsOf(players) < commands) await sleep(10);
  };

  const strike = async () => {
    const gap = plan.commands / (plan.faults + 1);
    for (let fault = 0; fault < plan.faults; fault++) {
      await reach(gap * (fault + 1));
      // Each fault has to meet commands under way, even if the one before took long to mend.
      await reach(commandsOf(players) + plan.players);
      if (isOver) return;
      onFault?.(commandsOf(players));
      await fleet.fault(fault);
    }
    await reach(plan.commands);
  };
  const play = async (player: Player) => {
    while (!isOver) await player.fightAndShop();
  };
  await Promise.all([strike(), ...players.map(play)].map((work) => work.finally(() => (isOver = true))));
  return players;
}
