import { waitOf } from '../play/position';
import { waitingFor } from '../rules';
import type { Battle } from './battle';

// Whom a battle waits for, and until when. Times are in milliseconds since 1970.

export function isBot({ teams }: Pick<Battle, 'teams'>, teamId: string | undefined): boolean {
  return teams.some(({ id, controller }) => id === teamId && controller === 'bot');
}

export function isAwaited({ state }: Battle, teamId: string | undefined): boolean {
  return teamId !== undefined && waitingFor(state).includes(teamId);
}

/** The first of the bots' teams that owes a decision. */
export function awaitedBot(battle: Battle): string | undefined {
  return waitingFor(battle.state).find((teamId) => isBot(battle, teamId));
}

export function isBotsTurn(battle: Battle): boolean {
  return awaitedBot(battle) !== undefined;
}

/** When the bot will decide for a client's team. Its time runs from when it came to owe the decision. */
export function deadlineOf(battle: Battle, teamId: string | undefined): number | null {
  const { turnTimeoutSeconds, turnStartedAt } = battle;
  if (turnTimeoutSeconds === null || !isAwaited(battle, teamId) || isBot(battle, teamId)) return null;
  const since = waitOf(battle, teamId)?.since ?? turnStartedAt;
  return Date.parse(since) + Math.round(turnTimeoutSeconds * 1000);
}

/** Of each team that has one, the soonest first. */
export function deadlinesOf(battle: Battle): { teamId: string; deadline: number }[] {
  if (battle.turnTimeoutSeconds === null) return [];
  return waitingFor(battle.state)
    .flatMap((teamId) => {
      const deadline = deadlineOf(battle, teamId);
      return deadline === null ? [] : { teamId, deadline };
    })
    .sort((a, b) => a.deadline - b.deadline);
}

/** The soonest of them. */
export function turnDeadlineOf(battle: Battle): number | null {
  return deadlinesOf(battle)[0]?.deadline ?? null;
}

/** When a battle that has ended will be closed, whatever is left to collect. */
export function lootDeadlineOf({ lootTimeoutSeconds, endedAt, state }: Battle): number | null {
  if (lootTimeoutSeconds === null || endedAt === null || state.closed) return null;
  return Date.parse(endedAt) + Math.round(lootTimeoutSeconds * 1000);
}
