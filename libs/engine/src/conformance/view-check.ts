import type { BattlePosition } from '../play/position';
import type { PlayContext } from '../play/referee';
import { deepFreeze, waitingFor } from '../rules';
import type { Audience, BattleOpening, BattleState, Command, DomainEvent } from '../rules';
import { hasSecrets, showOpening } from '../secrets/views';
import type { Showing } from '../secrets/views';
import { assertDeclared, ensure, ensureSame, fail, Nonconformity, show, stored } from './ensure';
import { Fold } from './fold';

/** Follows a fight as each audience's client would, from nothing but the JSON that it is shown. */
export class ViewCheck {
  private readonly views = new Map<Audience, Fold>();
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
        this.views.set(audience, new Fold(context, setup));
      });
    }
  }

  readonly onShown = (showing: Showing): void => {
    this.showing = showing;
  };

  checkEvent(whole: DomainEvent): void {
    for (const [audience, view] of this.views) {
      const shown = this.showing?.to[audience] ?? 'whole';
      if (shown === 'concealed') continue;
      const event = deepFreeze(stored(shown === 'whole' ? whole : { type: whole.type, data: shown }));
      as(audience, event.type, () => {
        view.evolve(event);
        view.checkEvent(event);
      });
    }
    this.showing = undefined;
  }

  /** Between commands. */
  checkPosition(position: BattlePosition): void {
    for (const [audience, view] of this.views) {
      as(audience, 'the state', () => {
        ensureSame(
          position.views?.[audience] ?? position.state,
          view.state,
          'it is not the fold of what was shown',
        );
        ensureSame(
          publicPartOf(view.state),
          publicPartOf(position.state),
          'whose turn it is must be no secret',
        );
        view.checkState();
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
