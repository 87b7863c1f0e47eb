import type { DomainEvent } from '@skald/engine/rules';
import type { TacticsEvent } from '../battle/events';
import { gainCurrency, gainExperience, loseItem } from './ledger';
import type { Ledger } from './ledger';

const REWARD_TYPES = ['ExperienceAwarded', 'LootCollected', 'ItemUsed'] as const;

/** A battle's event that changes a character. */
export type Reward = Extract<TacticsEvent, { type: (typeof REWARD_TYPES)[number] }> & {
  readonly version: number;
};

export function isRewardType(type: string): boolean {
  return (REWARD_TYPES as readonly string[]).includes(type);
}

export function isReward(event: DomainEvent & { readonly version: number }): event is Reward {
  return isRewardType(event.type) && 'characterId' in event.data;
}

/**
 * Carries a battle's rewards to a character, given in the order of the log. The character's own events say how far it
 * has got, so any that it has had are skipped, however often they are delivered.
 */
export function takeRewards(ledger: Ledger, battleId: string, rewards: readonly Reward[]): void {
  const settled = ledger.character.settled.get(battleId) ?? Infinity;
  for (const { type, data, version } of rewards.filter((reward) => reward.version > settled)) {
    const earned = { source: { battleId, version } };
    if (type === 'ExperienceAwarded') gainExperience(ledger, data.amount, earned);
    else if (type === 'ItemUsed') loseItem(ledger, data.itemId, 1, earned);
    else {
      for (const [currencyId, amount] of Object.entries(data.currency)) {
        gainCurrency(ledger, currencyId, amount, earned);
      }
      for (const stack of data.items) ledger.emit({ type: 'ItemGranted', data: { ...stack, ...earned } });
    }
  }
}

export function reserve(ledger: Ledger, battleId: string): void {
  ledger.emit({ type: 'CharacterReserved', data: { battleId } });
}

/** Does nothing unless the character is reserved for this very battle. */
export function release(ledger: Ledger, battleId: string): void {
  if (ledger.character.battleId === battleId) ledger.emit({ type: 'CharacterReleased', data: { battleId } });
}
