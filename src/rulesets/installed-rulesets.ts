import { Rulesets } from '@skald/engine';
import { tactics } from '@skald/tactics';

/** The one place that names the games. Everything under `battles/` works with any ruleset listed here. */
export const INSTALLED_RULESETS = new Rulesets([tactics]);

export const RULESET_IDS = INSTALLED_RULESETS.current.map(({ id }) => id);
