import { Refusal } from '../rules';
import type { Ruleset } from '../rules';

/** A battle was played under rules that this installation does not have. */
export class UnknownRules extends Error {
  override readonly name = 'UnknownRules';
}

/** The rulesets of an installation. Older versions of one stay listed, so that their battles still verify. */
export class Rulesets {
  constructor(private readonly all: readonly Ruleset[]) {}

  /** The newest version of each. */
  get current(): Ruleset[] {
    return this.all.filter((ruleset) => this.newest(ruleset.id) === ruleset);
  }

  newest(id: string): Ruleset | undefined {
    return this.versionsOf(id).at(-1);
  }

  /** The version that a request asks for, or else the newest. The refusal's detail follows the field's name. */
  chosen(newest: Ruleset, rulesVersion = newest.rulesVersion): Ruleset | Refusal {
    const versions = this.versionsOf(newest.id);
    const known = versions.map((ruleset) => ruleset.rulesVersion).join(' or ');
    return (
      versions.find((ruleset) => ruleset.rulesVersion === rulesVersion) ??
      new Refusal('unknown-rules', `must be ${known} for ${newest.id}, not ${rulesVersion}`)
    );
  }

  pinnedBy({ ruleset: id, rulesVersion }: { ruleset: string; rulesVersion: number }): Ruleset {
    const ruleset = this.all.find((known) => known.id === id && known.rulesVersion === rulesVersion);
    if (ruleset) return ruleset;
    throw new UnknownRules(`this version of Skald does not have rules version ${rulesVersion} of "${id}"`);
  }

  private versionsOf(id: string): Ruleset[] {
    return this.all.filter((ruleset) => ruleset.id === id).sort((a, b) => a.rulesVersion - b.rulesVersion);
  }
}
