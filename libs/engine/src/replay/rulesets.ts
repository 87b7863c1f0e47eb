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
    return this.all.filter((ruleset) => ruleset.id === id).sort((a, b) => b.rulesVersion - a.rulesVersion)[0];
  }

  pinnedBy({ ruleset: id, rulesVersion }: { ruleset: string; rulesVersion: number }): Ruleset {
    const ruleset = this.all.find((known) => known.id === id && known.rulesVersion === rulesVersion);
    if (ruleset) return ruleset;
    throw new UnknownRules(`this version of Skald does not have rules version ${rulesVersion} of "${id}"`);
  }
}
