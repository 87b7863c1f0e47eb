import { Rulesets } from '@skald/engine';
import { TACTICS_VERSIONS } from '@skald/tactics';
import { WARGAME_VERSIONS } from '@skald/wargame';

/** The one place that names the games. Everything under `battles/` works with any ruleset listed here. */
export const INSTALLED_RULESETS = new Rulesets([...TACTICS_VERSIONS, ...WARGAME_VERSIONS]);

export const RULESET_IDS = INSTALLED_RULESETS.current.map(({ id }) => id);
