import type { Ruleset, RulesetTypes, ShippedWith } from './ruleset';

/** A game that has had several versions of its rules. Battles are played by the version that they began with. */
export interface Plugin<T extends RulesetTypes = RulesetTypes> extends ShippedWith {
  /** All with one id. The newest gives the content, the scenarios and the rulebooks, unless the plugin does. */
  readonly versions: readonly Ruleset<T>[];
  /**
   * @internal Its files may also lie loose in a content folder, or in the subfolder of another plugin that says so. This is for
   * `tactics` and `wargame`, whose files Skald 0.1.0 took wherever they lay.
   */
  readonly takesLooseFiles?: boolean;
}

/** What a ruleset's module exports by default. */
export type Game<T extends RulesetTypes = RulesetTypes> = Ruleset<T> | Plugin<T>;

/** The types that a game works with: `TypesOf<typeof duel>['state']`. */
export type TypesOf<Given> = Given extends Game<infer T> ? T : never;
