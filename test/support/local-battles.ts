import { addCounts, BattleCounter, openingIn, pinContent } from '@skald/engine';
import type { BattleCounts, Counts, Envelope, PinnedContent, Ruleset, Rulesets } from '@skald/engine';
import { startBattle } from '@skald/engine/entries/engine';

type Export = { content: PinnedContent['document']; events: readonly Envelope[] };

/** The export of a fight that the bots have played, with no server, to its end. */
export function playedOut(game, options: object) {
  const battle = startBattle(game, options);
  while (battle.state.status === 'active') battle.send({ type: 'auto' });
  return battle.export();
}

const pinned = new WeakMap<Ruleset, Map<string, PinnedContent>>();

export function opened(rulesets: Rulesets, { content: document, events: log }: Export) {
  const opening = openingIn(log[0]);
  const ruleset = rulesets.pinnedBy(opening);
  const known = pinned.get(ruleset) ?? new Map<string, PinnedContent>();
  const content = known.get(opening.contentHash) ?? (pinContent(ruleset, document) as PinnedContent);
  pinned.set(ruleset, known.set(opening.contentHash, content));
  return { ruleset, content, log };
}

export function countsOf(rulesets: Rulesets, file: Export): BattleCounts {
  const { ruleset, content, log } = opened(rulesets, file);
  const counter = new BattleCounter(ruleset, content.compiled, log[0]);
  for (const envelope of log.slice(1)) counter.push(envelope);
  for (const finishing = counter.finish({ isImport: false }); ;) {
    const step = finishing.next();
    if (step.done) return step.value;
  }
}

export function totalOf(battles: BattleCounts[], report: 'dice' | 'balance'): Counts {
  const total = {};
  for (const { own } of battles) addCounts(total, own[report]);
  return total;
}
