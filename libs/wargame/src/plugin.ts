// `skald/wargame`: the game, with its content and scenarios.
import type { Plugin } from '@skald/engine/rules';
import borderClash from '#config/scenarios/border-clash.json';
import fordPatrol from '#config/scenarios/ford-patrol.json';
import extraRules from '#config/wargame/extra-rules.json';
import rules from '#config/wargame/rules.json';
import spells from '#config/wargame/spells.json';
import type { WargameTypes } from './types';
import { WARGAME_VERSIONS } from './wargame';

export const wargame: Plugin<WargameTypes> = {
  versions: WARGAME_VERSIONS,
  content: {
    'extra-rules.json': extraRules,
    'rules.json': rules,
    'spells.json': spells,
  },
  scenarios: [borderClash, fordPatrol],
  takesLooseFiles: true,
};

export default wargame;
