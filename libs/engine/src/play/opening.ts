import type { PinnedContent } from '../content/pinned-content';
import { DICE_ALGORITHM } from '../dice/committed-dice';
import type { Seed } from '../dice/seed';
import type { BattleOpening, BattleSetup, Ruleset } from '../rules';

export interface BattlePlan {
  readonly ruleset: Ruleset;
  readonly content: PinnedContent;
  readonly setup: BattleSetup;
  readonly seed: Seed;
  readonly practice: boolean;
  readonly metadata?: Record<string, string>;
  readonly turnTimeoutSeconds?: number;
  readonly lootTimeoutSeconds?: number;
}

/** The data of `BattleStarted`. */
export function openingOf(plan: BattlePlan): BattleOpening {
  const { ruleset, turnTimeoutSeconds, lootTimeoutSeconds } = plan;
  return {
    ruleset: ruleset.id,
    rulesVersion: ruleset.rulesVersion,
    contentHash: plan.content.hash,
    seedHash: plan.seed.hash(),
    diceAlgorithm: DICE_ALGORITHM,
    practice: plan.practice,
    metadata: plan.metadata ?? {},
    ...(turnTimeoutSeconds !== undefined && { turnTimeoutSeconds }),
    ...(lootTimeoutSeconds !== undefined && { lootTimeoutSeconds }),
    setup: plan.setup,
  };
}
