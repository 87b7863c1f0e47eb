import type { PlayContext } from '../play/referee';
import { deepFreeze, evolve, isLifecycleEvent } from '../rules';
import type { BattleOpening, BattleState, DomainEvent, StatisticsTally } from '../rules';
import { assertDeclared, ensureProse, stored } from './ensure';

/** A fight as a client follows it, from nothing but the JSON of its events. A check may be given the live state instead. */
export class Fold {
  readonly state: BattleState;
  private readonly tally: StatisticsTally<BattleState, DomainEvent>;

  constructor(
    private readonly context: PlayContext,
    setup: BattleOpening['setup'],
  ) {
    this.state = context.ruleset.initialState(setup);
    this.tally = context.ruleset.statistics();
  }

  evolve(event: DomainEvent): void {
    evolve(this.context.ruleset, this.state, deepFreeze(stored(event)));
  }

  /** For the event that it has just evolved by. */
  checkEvent(event: DomainEvent, state = this.state): void {
    if (isLifecycleEvent(event)) return;
    const { ruleset, content } = this.context;
    assertDeclared(ruleset.schemas.event, event);
    ensureProse(ruleset.describe(state, content, event), event.type);
    this.tally.record(event, state);
  }

  /** The state, its statistics and each combatant's examination fit their schemas. */
  checkState(state = this.state): void {
    const { ruleset, content } = this.context;
    assertDeclared(ruleset.schemas.state, state);
    const statistics = this.tally.report(state);
    assertDeclared(ruleset.schemas.statistics, statistics);
    for (const { id } of statistics.combatants) {
      assertDeclared(ruleset.schemas.examination, ruleset.examine(state, content, id));
    }
  }
}
