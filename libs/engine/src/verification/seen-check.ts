import { firstDifference } from '../log/first-difference';
import { advance, openBattle, openingIn, showFirst } from '../replay/battle';
import type { Battle } from '../replay/battle';
import type { Rulesets } from '../replay/rulesets';
import { audiencesOf, formatPath, plural, shorten, suggestName } from '../rules';
import type { Audience, Envelope } from '../rules';
import { shownEnvelope } from '../secrets/shown-envelope';
import type { Showing } from '../secrets/views';
import { failed, passed, skipped } from './verification';
import type { Check, Fault } from './verification';

/** Envelopes as they were served to one audience: any of them, in any order, and as often as they came. */
export interface Seen {
  /** A team's id, or `spectators`. */
  readonly view: Audience;
  readonly events: readonly Pick<Envelope, 'battleId' | 'version' | 'hash'>[];
}

/** Each envelope that was kept has the hash of the whole log's, and showed just what the rules say. */
export class SeenCheck {
  private readonly byVersion = new Map<number, Seen['events'][number][]>();
  private battle: Battle | undefined;
  private fault: Fault | undefined;

  constructor(
    private readonly rulesets: Rulesets,
    private readonly seen: Seen,
  ) {
    for (const kept of seen.events) {
      const copies = this.byVersion.get(kept.version);
      if (copies) copies.push(kept);
      else this.byVersion.set(kept.version, [kept]);
    }
  }

  push(envelope: Envelope): void {
    if (this.fault) return;
    const { version } = envelope;
    try {
      const showing = this.fold(envelope);
      this.fault = version === 1 ? this.misfit(envelope) : undefined;
      const due = shownEnvelope(envelope, showing, this.seen.view);
      for (const kept of this.byVersion.get(version) ?? []) this.fault ??= this.faultIn(kept, due);
    } catch (error) {
      this.fault = { version, detail: `event ${version} cannot be folded: ${(error as Error).message}` };
    }
  }

  result(isLogWhole: boolean): Check {
    if (this.fault) return failed('seen', this.fault);
    if (!isLogWhole) return skipped('seen', 'the chain is broken');
    const { view, events } = this.seen;
    if (events.length === 0) {
      return failed('seen', { detail: 'no envelope was kept, so there is nothing to check' });
    }
    const last = this.battle?.version ?? 0;
    const beyond = events.find(
      ({ version }) => !(Number.isInteger(version) && version >= 1 && version <= last),
    );
    if (beyond) {
      const detail = `the log stops at ${last}, but ${view} saw a version ${beyond.version}`;
      return failed('seen', { version: last + 1, detail });
    }
    const count = `${this.byVersion.size} of the ${plural(last, 'event')}`;
    return passed('seen', `${view} kept ${count}; each has the log's hash, and showed what the rules say`);
  }

  private fold(envelope: Envelope): Showing | undefined {
    if (this.battle) return advance(this.rulesets.pinnedBy(this.battle), this.battle, envelope);
    const ruleset = this.rulesets.pinnedBy(openingIn(envelope));
    this.battle = openBattle(ruleset, envelope);
    return showFirst(ruleset, this.battle, envelope);
  }

  /** A slip of the checker's own, which says nothing against any version of the log. */
  private misfit(first: Envelope): Fault | undefined {
    const { view, events } = this.seen;
    const audiences = audiencesOf(openingIn(first).setup.teams);
    if (!audiences.includes(view)) {
      return { detail: `the battle has no team "${shorten(view)}"${suggestName(view, audiences)}` };
    }
    const foreign = events.find(({ battleId }) => battleId !== first.battleId);
    return foreign && { detail: `what was kept is of battle ${shorten(foreign.battleId)}, not of this one` };
  }

  private faultIn(kept: Seen['events'][number], due: Envelope): Fault | undefined {
    const { view } = this.seen;
    const { version } = due;
    if (kept.hash !== due.hash) {
      return { version, detail: `event ${version} was changed after ${view} saw its hash` };
    }
    const difference = firstDifference(kept, due);
    if (!difference) return undefined;
    const [was, should] = [difference.recorded, difference.expected].map((value) =>
      value === undefined ? 'nothing' : JSON.stringify(value).slice(0, 80),
    );
    const field = formatPath(difference.path);
    return {
      version,
      detail: `event ${version} showed ${view} ${was} as its ${field}, where the rules show ${should}`,
    };
  }
}
