import { Rulesets } from '@skald/engine';
import { tactics } from '@skald/tactics';
import { wargame } from '@skald/wargame';

/** The one place that names the games. Everything under `battles/` works with any ruleset listed here. */
export const INSTALLED_RULESETS = new Rulesets([tactics, wargame]);

export const RULESET_IDS = INSTALLED_RULESETS.current.map(({ id }) => id);
