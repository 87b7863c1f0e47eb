import type { BattlePosition, Views } from '../play/position';
import { asStored, audiencesOf, evolve, isLifecycleEvent, SPECTATORS } from '../rules';
import type {
  Audience,
  BattleOpening,
  BattleSetup,
  BattleState,
  Command,
  DomainEvent,
  Ruleset,
  Shown,
} from '../rules';

/** Who is shown what of one event. An event that has none is shown whole to all. */
export interface Showing {
  readonly to: Readonly<Record<Audience, Shown>>;
  /** The one team that is shown the event's `command`. */
  readonly commandOf?: string | undefined;
}

const KERNEL_COMMANDS = new Set(['start', 'fork', 'abort']);

export function hasSecrets(ruleset: Ruleset, setup: BattleSetup): boolean {
  return ruleset.show !== undefined && (ruleset.hasSecrets?.(setup) ?? true);
}

/** The team that a command acts for, if any. */
export function teamBehind(ruleset: Ruleset, state: BattleState, command: Command): string | undefined {
  return KERNEL_COMMANDS.has(command.type) ? undefined : ruleset.teamOf(state, command);
}

/** A position just after `BattleStarted`. */
export function openingPosition(ruleset: Ruleset, opening: BattleOpening): BattlePosition {
  const position = { version: 1, entropy: '', state: ruleset.initialState(opening.setup) };
  if (!hasSecrets(ruleset, opening.setup)) return position;
  const views = Object.entries(showOpening(ruleset, opening, position.state).to).map(
    ([audience, shown]) =>
      [
        audience,
        ruleset.initialState((shown === 'whole' ? opening : (shown as BattleOpening)).setup),
      ] as const,
  );
  return { ...position, hasSecrets: true, views: Object.fromEntries(views) };
}

export function showOpening(ruleset: Ruleset, opening: BattleOpening, state: BattleState): Showing {
  const event = { type: 'BattleStarted', data: { setup: opening.setup } };
  const to = audiencesOf(opening.setup.teams).map((audience): [Audience, Shown] => {
    const shown = askRules(ruleset, event, audience, state);
    if (shown === 'whole') return [audience, shown];
    if (shown !== 'concealed' && 'setup' in shown) return [audience, { ...opening, setup: shown.setup }];
    throw new TypeError("show must give BattleStarted 'whole', or as { setup }");
  });
  return { to: Object.fromEntries(to) };
}

/** Shows each audience an event that the whole state has just taken, and folds what it is shown into its own. */
export function showEvent(
  ruleset: Ruleset,
  state: BattleState,
  views: Views,
  event: DomainEvent,
): Showing['to'] {
  const to: Record<Audience, Shown> = {};
  for (const [audience, view] of Object.entries(views)) {
    const shown = isLifecycleEvent(event) ? 'whole' : askRules(ruleset, event, audience, state);
    to[audience] = shown;
    if (shown !== 'concealed') {
      evolve(ruleset, view, shown === 'whole' ? event : { type: event.type, data: shown });
    }
  }
  return to;
}

/** The view that a command is judged by: its team's, or what everyone knows if it acts for none. The operator's have none. */
export function knownFor(
  ruleset: Ruleset,
  { state, views }: BattlePosition,
  command: Command,
): BattleState | undefined {
  if (!views || ruleset.operatorCommands?.includes(command.type)) return undefined;
  const teamId = teamBehind(ruleset, state, command);
  return views[teamId !== undefined && Object.hasOwn(views, teamId) ? teamId : SPECTATORS];
}

function askRules(ruleset: Ruleset, event: DomainEvent, audience: Audience, state: BattleState): Shown {
  const shown: unknown = ruleset.show?.(event, audience, state);
  if (shown === 'whole' || shown === 'concealed') return shown;
  // A copy, as its reader would parse it. The original may be a part of the state.
  if (typeof shown === 'object' && shown !== null && !Array.isArray(shown)) return asStored(shown);
  // To guess would be to show what the rule may have meant to hide.
  throw new TypeError(
    `show must give 'whole', 'concealed' or a part of the data, and for ${event.type} it gave none of them`,
  );
}
