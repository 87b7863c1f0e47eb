import { Refusal } from '@skald/engine';
import type { PinnedContent, Ruleset } from '@skald/engine';
import { prepare, replay, strayingOf } from './corpus';
import type { Corpus } from './corpus';
import { without } from './effect-kinds';
import type { EffectKind } from './effect-kinds';

/** Some content, and all that was tried on it. */
export type Played = Omit<Corpus['contents'][number], 'document'> & { content: PinnedContent };

/** The name of a set-up that is taken, or the seed of a fight that goes differently, once this kind of effect is taken out. */
export function witnessOf(ruleset: Ruleset, { content, encounters, refused = [] }: Played, kind: EffectKind) {
  const lacking = without(ruleset, content, kind);
  if (!lacking) return undefined;
  for (const { setup, fights } of encounters) {
    const fight = fights.find((fight) => strayingOf(fight, replay(ruleset, lacking, setup, fight)));
    if (fight) return fight.seed;
  }
  return refused.find(({ request }) => !(prepare(ruleset, lacking, request) instanceof Refusal))?.name;
}

export function narrowedTo(witness: string, played: Played): Played {
  const encounters = played.encounters
    .map((encounter) => ({ ...encounter, fights: encounter.fights.filter(({ seed }) => seed === witness) }))
    .filter(({ fights }) => fights.length > 0);
  return { ...played, encounters, refused: played.refused?.filter(({ name }) => name === witness) };
}
