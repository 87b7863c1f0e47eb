import { audiencesOf, Refusal, WHOLE_TRUTH } from '../rules';
import type { Envelope, Ruleset } from '../rules';
import { shownEnvelope } from '../secrets/shown-envelope';
import { verifyExport } from '../verification/battle-export';
import type { BattleExport } from '../verification/battle-export';
import { advance, openBattle, openingIn, showFirst } from './battle';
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
    /** Whose envelopes these are, if they are not whole. */
    audience?: string,
  ) {
    this.battle = openBattle(ruleset, first);
    if (first.redacted) Object.assign(this.battle, { hasSecrets: true, audience } satisfies Partial<Battle>);
    this.log.push(proseOf(ruleset, content, this.battle.state, first));
  }

  push(envelope: Envelope): void {
    advance(this.ruleset, this.battle, envelope);
    this.log.push(proseOf(this.ruleset, this.content, this.battle.state, envelope));
  }
}

/** A whole log as one audience was shown it. */
export function logSeenBy(ruleset: Ruleset, envelopes: readonly Envelope[], audience: string): Envelope[] {
  let battle: Battle | undefined;
  return envelopes.map((envelope) => {
    const showing = battle
      ? advance(ruleset, battle, envelope)
      : showFirst(ruleset, (battle = openBattle(ruleset, envelope)), envelope);
    return shownEnvelope(envelope, showing, audience);
  });
}

/** Verifies an export, and folds it up to a version: by default as it is, and with `view` as that audience was shown it. */
export function replayExport(
  rulesets: Rulesets,
  file: BattleExport,
  version?: number,
  view = file.view ?? WHOLE_TRUTH,
): Narration | Refusal {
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
  const views =
    file.view === undefined ? [...audiencesOf(openingIn(first).setup.teams), WHOLE_TRUTH] : [file.view];
  if (!views.includes(view)) {
    return new Refusal('unknown-team', `the file has no view "${view}", only ${views.join(', ')}`);
  }

  let narration: Narration | undefined;
  try {
    const ruleset = rulesets.pinnedBy(openingIn(first));
    const isAsItIs = view === (file.view ?? WHOLE_TRUTH);
    const [opening = first, ...rest] = (isAsItIs ? envelopes : logSeenBy(ruleset, envelopes, view)).slice(
      0,
      version,
    );
    narration = new Narration(ruleset, content.compiled, opening, view);
    for (const envelope of rest) narration.push(envelope);
    return narration;
  } catch (error) {
    // Until a battle ends it cannot be re-executed, so verification has not vouched for what its events hold.
    const failed = (narration?.log.length ?? 0) + 1;
    return new Refusal('damaged-file', `event ${failed} cannot be replayed: ${(error as Error).message}`);
  }
}
