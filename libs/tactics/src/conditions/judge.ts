import type { Fight } from '../battle/fight';
import { billionthsOf, succeeded } from '../battle/rolls';
import type { Origin } from '../damage/events';
import { holds } from './conditions';
import type { Occasion } from './conditions';
import type { Condition } from './definition';

/** Says whether a condition holds, chance and all. `origin` is what the condition belongs to. */
export interface Judge {
  allows(condition: Condition | undefined, occasion: Occasion, origin: Origin): boolean;
}

/** Rolls each condition's chance once, however often it is asked. So one serves one blow. */
export class RollingJudge implements Judge {
  private verdicts: { condition: Condition; bearerId: string; isHeld: boolean }[] | undefined;

  constructor(private readonly fight: Fight) {}

  allows(condition: Condition | undefined, occasion: Occasion, { source, sourceId }: Origin): boolean {
    if (!condition) return true;
    const { fight } = this;
    const { chance = 1 } = condition;
    if (chance === 0 || !holds(fight.state, condition, occasion)) return false;
    if (chance === 1) return true;

    const bearerId = occasion.bearer.id;
    const earlier = this.verdicts?.find(
      (verdict) => verdict.condition === condition && verdict.bearerId === bearerId,
    );
    if (earlier || !fight.hasRoomToChain()) return earlier?.isHeld ?? false;
    const rolled = fight.rolls.chance(billionthsOf(chance));
    fight.emit({
      type: 'ChanceRolled',
      data: { actorId: bearerId, source, ...(sourceId !== undefined && { sourceId }), chance: rolled },
    });
    (this.verdicts ??= []).push({ condition, bearerId, isHeld: succeeded(rolled) });
    return succeeded(rolled);
  }
}
