import type { BattlePosition } from '../play/position';
import type { PlayContext } from '../play/referee';
import { deepFreeze, evolve, isLifecycleEvent, waitingFor } from '../rules';
import type { Audience, BattleOpening, BattleState, Command, DomainEvent, StatisticsTally } from '../rules';
import { hasSecrets, showOpening } from '../secrets/views';
import type { Showing } from '../secrets/views';
import { assertDeclared, ensure, ensureProse, ensureSame, fail, Nonconformity, show, stored } from './ensure';

interface View {
  readonly state: BattleState;
  readonly tally: StatisticsTally<BattleState, DomainEvent>;
}

/** Follows a fight as each audience's client would, from nothing but the JSON that it is shown. */
export class ViewCheck {
  private readonly views = new Map<Audience, View>();
  private showing: Showing | undefined;

  constructor(
    private readonly context: PlayContext,
    opening: BattleOpening,
  ) {
    const { ruleset } = context;
    if (!hasSecrets(ruleset, opening.setup)) return;
    const { to } = showOpening(ruleset, opening, ruleset.initialState(opening.setup));
    for (const [audience, shown] of Object.entries(to)) {
      const { setup } = deepFreeze(stored(shown === 'whole' ? opening : (shown as BattleOpening)));
      as(audience, 'the set-up', () => {
        assertDeclared(ruleset.schemas.setup, setup);
        this.views.set(audience, { state: ruleset.initialState(setup), tally: ruleset.statistics() });
      });
    }
  }

  readonly onShown = (showing: Showing): void => {
    this.showing = showing;
  };

  checkEvent(whole: DomainEvent): void {
    const { ruleset, content } = this.context;
    for (const [audience, { state, tally }] of this.views) {
      const shown = this.showing?.to[audience] ?? 'whole';
      if (shown === 'concealed') continue;
      const event = deepFreeze(stored(shown === 'whole' ? whole : { type: whole.type, data: shown }));
      as(audience, event.type, () => {
        evolve(ruleset, state, event);
        if (isLifecycleEvent(event)) return;
        assertDeclared(ruleset.schemas.event, event);
        ensureProse(ruleset.describe(state, content, event), 'it');
        tally.record(event, state);
      });
    }
    this.showing = undefined;
  }

  /** Between commands. */
  checkPosition(position: BattlePosition): void {
    const { ruleset, content } = this.context;
    for (const [audience, { state, tally }] of this.views) {
      as(audience, 'the state', () => {
        ensureSame(
          position.views?.[audience] ?? position.state,
          state,
          'it is not the fold of what was shown',
        );
        ensureSame(publicPartOf(state), publicPartOf(position.state), 'whose turn it is must be no secret');
        assertDeclared(ruleset.schemas.state, state);
        const statistics = tally.report(state);
        assertDeclared(ruleset.schemas.statistics, statistics);
        for (const { id } of statistics.combatants) {
          assertDeclared(ruleset.schemas.examination, ruleset.examine(state, content, id));
        }
      });
    }
  }

  /** A seat that sends another team's command is told whose it is. */
  checkOwner(whole: BattleState, command: Command): void {
    const { ruleset } = this.context;
    for (const [audience, { state }] of this.views) {
      const isKnown = ruleset.teamOf(state, command) === ruleset.teamOf(whole, command);
      ensure(
        isKnown,
        `${audience} cannot tell which team ${show(command)} acts for, and that must be no secret`,
      );
    }
  }
}

function publicPartOf(state: BattleState): object {
  const { status, closed, round, turn, activeTeamId } = state;
  return { status, closed, round, turn, activeTeamId, waitingFor: waitingFor(state) };
}

function as(audience: Audience, what: string, check: () => void): void {
  try {
    check();
  } catch (error) {
    const cause = error instanceof Nonconformity ? error.message : `the rules threw ${String(error)}`;
    fail(`${what}, as shown to ${audience}: ${cause}`);
  }
}
