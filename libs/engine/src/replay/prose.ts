import { isLifecycleEvent, printable, winnersOf } from '../rules';
import type { BattleState, DomainEvent, Envelope, LifecycleEvent, Ruleset } from '../rules';

/** One event as one line that is safe to print, given the state just after it. */
export function proseOf(
  ruleset: Ruleset,
  content: unknown,
  state: BattleState,
  envelope: DomainEvent & Pick<Envelope, 'command'>,
): string {
  const line = isLifecycleEvent(envelope)
    ? describeLifecycle(envelope)
    : ruleset.describe(state, content, envelope);
  return printable(envelope.command?.sender === 'timer' ? `${line} (Played by the turn timer.)` : line);
}

/** A line of the plain-text log: the version, then the prose. */
export function logLine(version: number, prose: string): string {
  return `${String(version).padStart(5)}  ${prose}\n`;
}

function describeLifecycle({ type, data }: LifecycleEvent): string {
  switch (type) {
    case 'BattleStarted': {
      const teams = sidesIn(data.setup.teams).join(' against ');
      const kind = `${data.practice ? 'practice ' : ''}${data.ruleset}`;
      return `${/^[aeio]/.test(kind) ? 'An' : 'A'} ${kind} battle begins: ${teams}. Its seed has the hash ${data.seedHash}.`;
    }
    case 'BattleForked':
      return `Forked from version ${data.parentVersion} of ${data.parentId}. The new seed has the hash ${data.seedHash}.`;
    case 'BattleEnded': {
      const outcome = data.winner === null ? 'no winner' : `a win for ${winnersOf(data).join(' and ')}`;
      return `The battle ends with ${outcome} (${data.reason.replaceAll('-', ' ')}). Its seed was ${data.seed}.`;
    }
    case 'StateRevealed':
      return 'All that was hidden is revealed.';
    case 'Concealed':
      return 'Something happens unseen.';
    case 'BattleClosed':
      return 'The battle is closed.';
  }
}

/** Teams that name one `side` are told of together. */
function sidesIn(teams: readonly { readonly id: string; readonly side?: unknown }[]): string[] {
  const sides = new Map<unknown, string[]>();
  for (const { id, side = id } of teams) sides.set(side, [...(sides.get(side) ?? []), id]);
  return [...sides.values()].map((ids) => ids.join(' and '));
}
