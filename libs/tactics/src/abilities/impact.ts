import type { Fight } from '../battle/fight';
import type { Combatant } from '../battle/state';
import type { Blow, Occasion } from '../conditions/conditions';
import { RollingJudge } from '../conditions/judge';
import type { SavingThrow } from '../content/fields';
import type { Cause } from '../damage/cause';
import type { Cell } from '../grid/grid';
import { rollSavingThrow } from '../statuses/saving-throw';
import { hasAmount } from './effect-definition';
import type { Effect } from './effect-definition';

interface RolledSave extends SavingThrow {
  readonly saver: Combatant;
  readonly isSaved: boolean;
}

/** The cause of something that a combatant does itself. */
export interface Deed extends Cause {
  readonly dealer: Combatant;
  /** Its rolls to hit spend no action. */
  readonly isFree?: boolean | undefined;
  /** For a trigger: what raised it, which is what its effects' conditions ask about. */
  readonly raisedBy?: Occasion;
  /** The abilities that it is an effect of. */
  readonly outerAbilityIds?: readonly string[];
  /** Those rolled against it so far. Its leap, its blows, its zone and its effects on the user all share them. */
  readonly saves?: RolledSave[];
}

export type Extent = 'whole' | 'half' | 'none';

/** What one deed does to one combatant. It remembers the rolls that are made only once for that. */
export class Impact {
  readonly judge: RollingJudge;
  /** Modifiers add their dice to the first damage of an attack, an ability or an item. */
  takesExtraDamage: boolean;
  /** The cell that was aimed at, if one was. */
  aimedAt: Cell | undefined;

  /** `target` is whom conditions call that, which for effects on the user is not whom they land on. */
  constructor(
    private readonly fight: Fight,
    readonly deed: Deed,
    readonly target: Combatant | undefined,
    public blow: Blow | undefined,
  ) {
    this.judge = new RollingJudge(fight);
    this.takesExtraDamage = blow !== undefined;
  }

  /** How much of an effect its `if`, and then its `save`, let through. */
  extentOf(effect: Effect, saver: Combatant | undefined): Extent {
    const { deed, target } = this;
    const { save } = effect;
    if (
      effect.if &&
      !this.judge.allows(
        effect.if,
        { bearer: deed.dealer, target, blow: this.blow ?? deed.raisedBy?.blow },
        deed,
      )
    ) {
      return 'none';
    }
    if (!save || !saver) return 'whole';
    if (!this.fight.hasRoomToChain()) return 'none';
    if (!this.isSavedBy(saver, save)) return 'whole';
    return save.onSuccess === 'half' && hasAmount(effect) ? 'half' : 'none';
  }

  private isSavedBy(saver: Combatant, { difficulty, stat }: SavingThrow): boolean {
    const { saves = [] } = this.deed;
    const earlier = saves.find(
      (save) => save.saver === saver && save.difficulty === difficulty && save.stat === stat,
    );
    if (earlier) return earlier.isSaved;
    const isSaved = rollSavingThrow(this.fight, this.deed, saver, { difficulty, stat });
    saves.push({ saver, difficulty, stat, isSaved });
    return isSaved;
  }
}
