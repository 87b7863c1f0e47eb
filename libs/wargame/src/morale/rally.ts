import type { Play } from '../types';
import { traitsOf } from '../units/fighter';
import { spendGifts } from '../units/gifts';

/** At the start of a round, each Shaken unit rolls for the rules that can rally it. */
export function rollToRally(play: Play): void {
  for (const unit of play.state.units.filter(({ shaken }) => shaken)) {
    const chances = traitsOf(play, unit).all('round', 'round-start', 'rally');
    // One die, for the best of them, keeps a round's start within one append whatever the content.
    const [best] = chances.sort((a, b) => a.needs - b.needs);
    if (!best) continue;
    const roll = play.dice.roll(6);
    play.emit({ type: 'RallyRolled', data: { unitId: unit.id, rule: best.rule, roll, needed: best.needs } });
    if (roll >= best.needs) play.emit({ type: 'UnitRallied', data: { unitId: unit.id } });
    spendGifts(play, unit, () => [best]);
  }
}
