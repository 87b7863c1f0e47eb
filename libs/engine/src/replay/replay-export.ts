import { Refusal } from '../rules';
import type { Envelope, Ruleset } from '../rules';
import { verifyExport } from '../verification/battle-export';
import type { BattleExport } from '../verification/battle-export';
import { advance, openBattle, openingIn } from './battle';
import type { Battle } from './battle';
import { proseOf } from './prose';
import type { Rulesets } from './rulesets';

/** A battle that is folded with a line of prose for each event. */
export class Narration {
  readonly battle: Battle;
  readonly log: string[] = [];

  constructor(
    private readonly ruleset: Ruleset,
    private readonly content: unknown,
    first: Envelope,
  ) {
    this.battle = openBattle(ruleset, first);
    this.log.push(proseOf(ruleset, content, this.battle.state, first));
  }

  push(envelope: Envelope): void {
    advance(this.ruleset, this.battle, envelope);
    this.log.push(proseOf(this.ruleset, this.content, this.battle.state, envelope));
  }
}

/** Verifies an export, and folds it up to a version. */
export function replayExport(rulesets: Rulesets, file: BattleExport, version?: number): Narration | Refusal {
  const { verification, content } = verifyExport(rulesets, file);
  const envelopes = file.events as readonly Envelope[];
  const [first] = envelopes;
  if (!verification.ok || content instanceof Refusal || !first) {
    const detail = `the file fails verification, so it is not replayed: ${String(verification.reason)}`;
    return new Refusal('not-verified', detail);
  }
  if (version !== undefined && !envelopes[version - 1]) {
    const detail = `there is no version ${version}: the battle is at version ${envelopes.length}`;
    return new Refusal('version-not-found', detail);
  }

  let narration: Narration | undefined;
  try {
    narration = new Narration(rulesets.pinnedBy(openingIn(first)), content.compiled, first);
    for (const envelope of envelopes.slice(1, version)) narration.push(envelope);
    return narration;
  } catch (error) {
    // Until a battle ends it cannot be re-executed, so verification has not vouched for what its events hold.
    const failed = (narration?.log.length ?? 0) + 1;
    return new Refusal('damaged-file', `event ${failed} cannot be replayed: ${(error as Error).message}`);
  }
}
