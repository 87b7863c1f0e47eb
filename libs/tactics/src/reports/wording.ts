import { compareText, spelledOut } from '@skald/engine/rules';
import { abilityOf } from '../abilities/repertoire';
import type { Board } from '../battle/board';
import { succeeded } from '../battle/rolls';
import type { ChanceRoll } from '../battle/rolls';
import { combatantOf } from '../battle/roster';
import { NOBODY } from '../battle/state';
import type { Factor, Origin, Source } from '../damage/events';
import type { Belongings } from '../items/belongings';
import { combatantNames } from './names';

/** Names things as the log does. */
export class Wording {
  private names: ReadonlyMap<string, string> | undefined;

  constructor(readonly board: Board) {}

  who(id: string): string {
    this.names ??= combatantNames(this.board.state);
    return this.names.get(id) ?? (id === NOBODY ? 'someone unseen' : id);
  }

  ability(userId: string, abilityId: string): string {
    return abilityOf(this.board.content, combatantOf(this.board.state, userId), abilityId).name;
  }

  /** The name of a piece of content. An item that content does not define has its id spelled out. */
  named(source: Exclude<Source, 'attack' | 'ability' | 'setup'>, id: string): string {
    const { items, combos, zones, statuses, traits, classes, monsters } = this.board.content;
    const tables = {
      item: items,
      combo: combos,
      zone: zones,
      status: statuses,
      trait: traits,
      class: classes,
      monster: monsters,
    };
    return tables[source].find(id)?.name ?? spelledOut(id);
  }

  cause({ actorId, source, sourceId = '' }: Origin & { actorId: string }): string {
    if (source === 'setup') return 'the set-up';
    if (actorId === NOBODY && sourceId === '') return 'something unseen';
    if (source === 'attack') return `${this.who(actorId)}'s attack`;
    if (source === 'class' || source === 'monster') return this.who(actorId);
    return source === 'ability' ? this.ability(actorId, sourceId) : this.named(source, sourceId);
  }

  factor({ source, sourceId = '', multiplier }: Factor): string {
    const why = source === 'defending' ? source : source === 'save' ? 'saved' : this.named(source, sourceId);
    return `× ${multiplier} (${why})`;
  }

  /** A currency or an item. */
  loot(id: string): string {
    return this.board.content.currencies.find(id)?.name ?? this.named('item', id);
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

/** A number that is added to a roll, and what for. */
export type Addend = readonly [amount: number, reason: string];

/** `15 + 3 (Finesse) + 1 (attack) = 19`. An addend with no reason is shown even when it is 0. */
export function d20With(roll: number, addends: readonly Addend[]): string {
  const shown = addends.filter(([amount, reason]) => amount !== 0 || reason === '');
  const total = shown.reduce((sum, [amount]) => sum + amount, roll);
  const terms = shown.map(
    ([amount, reason]) => ` ${amount < 0 ? '-' : '+'} ${Math.abs(amount)}${reason && ` (${reason})`}`,
  );
  return shown.length === 0 ? String(roll) : `${roll}${terms.join('')} = ${total}`;
}

export function nameOfStat(stat: string): string {
  return stat.charAt(0).toUpperCase() + stat.slice(1);
}

export function chanced(chance: ChanceRoll): string {
  return `d${chance.sides} ${chance.roll}, ${succeeded(chance) ? 'within' : 'over'} ${chance.atMost}`;
}
