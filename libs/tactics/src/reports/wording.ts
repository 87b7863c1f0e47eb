import { compareText } from '@skald/engine/rules';
import type { DiceRoll } from '@skald/engine/rules';
import { abilityOf } from '../abilities/repertoire';
import type { Board } from '../battle/fight';
import { succeeded } from '../battle/rolls';
import type { ChanceRoll } from '../battle/rolls';
import { combatantOf } from '../battle/roster';
import type { Factor, Source } from '../damage/events';
import type { Belongings } from '../items/belongings';

/** Names things as the log does. */
export class Wording {
  constructor(private readonly board: Board) {}

  /** With its id too, when another combatant has the same name. */
  who(id: string): string {
    const { state } = this.board;
    const { name } = combatantOf(state, id);
    return state.combatants.some((other) => other.name === name && other.id !== id)
      ? `${name} (${id})`
      : name;
  }

  ability(userId: string, abilityId: string): string {
    return abilityOf(this.board.content, combatantOf(this.board.state, userId), abilityId).name;
  }

  /** The name of a piece of content. An item that content does not define goes by its id. */
  named(source: Exclude<Source, 'attack' | 'ability'>, id: string): string {
    const { items, combos, zones, statuses, traits } = this.board.content;
    return (
      { item: items, combo: combos, zone: zones, status: statuses, trait: traits }[source].find(id)?.name ??
      id
    );
  }

  cause({
    actorId,
    source,
    sourceId = '',
  }: {
    actorId: string;
    source: Source;
    sourceId?: string | undefined;
  }): string {
    if (source === 'attack') return `${this.who(actorId)}'s attack`;
    return source === 'ability' ? this.ability(actorId, sourceId) : this.named(source, sourceId);
  }

  factor({ source, sourceId = '', multiplier }: Factor): string {
    return `× ${multiplier} (${source === 'defending' ? source : this.named(source, sourceId)})`;
  }

  belongings({ currency, items }: Belongings): string {
    const money = Object.entries(currency)
      .map(([id, amount]) => ({ ...this.board.content.currencies.get(id), amount }))
      .sort((a, b) => a.sortOrder - b.sortOrder || compareText(a.id, b.id))
      .map(({ name, pluralName = name, amount }) => `${amount} ${amount === 1 ? name : pluralName}`);
    return [
      ...money,
      ...items.map(({ itemId, quantity }) => `${quantity} × ${this.named('item', itemId)}`),
    ].join(', ');
  }
}

/** `1d8+2 [6] = 8`, or just the number when no die was rolled. */
export function rolled({ notation, rolls, total }: DiceRoll): string {
  return rolls.length === 0 ? notation : `${notation} [${rolls.join(', ')}] = ${total}`;
}

/** `15 + 3 = 18` */
export function d20With(roll: number, bonus: number): string {
  return `${roll} ${bonus < 0 ? '-' : '+'} ${Math.abs(bonus)} = ${roll + bonus}`;
}

export function chanced(chance: ChanceRoll): string {
  return `d${chance.sides} ${chance.roll}, ${succeeded(chance) ? 'within' : 'over'} ${chance.atMost}`;
}
