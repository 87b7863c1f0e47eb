import type { LegalActions, Ruleset } from '../rules';
import { stateSeenBy } from './position';
import type { BattlePosition } from './position';

/** What the teams may do now. While there are secrets, each team's commands are listed from what it knows. */
export function legalActions(
  ruleset: Ruleset,
  content: unknown,
  position: BattlePosition,
  teamIds: readonly string[],
): LegalActions {
  if (!position.views) return ruleset.actions(position.state, content);
  const lists = teamIds.map((teamId) =>
    actionsOfTeam(ruleset, content, stateSeenBy(position, teamId), teamId),
  );
  return {
    actions: lists.flatMap(({ actions }) => actions),
    targets: lists.find(({ targets }) => targets)?.targets,
  };
}

/** From that team's own state. */
export function actionsOfTeam(
  ruleset: Ruleset,
  content: unknown,
  state: BattlePosition['state'],
  teamId: string,
): LegalActions {
  const { actions, targets } = ruleset.actions(state, content, teamId);
  return {
    actions: actions.filter((action) => ruleset.teamOf(state, action) === teamId),
    targets: state.activeTeamId === teamId ? targets : undefined,
  };
}
