// `skald/wargame`: the game, with its content, scenarios and rulebooks.
import type { Plugin } from '@skald/engine/rules';
import borderClash from '#config/scenarios/border-clash.json';
import fordPatrol from '#config/scenarios/ford-patrol.json';
import extraRules from '#config/wargame/extra-rules.json';
import oprCore from '#config/wargame/rulebooks/opr-3.5/core.json';
import oprExtraRules from '#config/wargame/rulebooks/opr-3.5/extra-rules.json';
import oprRules from '#config/wargame/rulebooks/opr-3.5/rules.json';
import oprSpells from '#config/wargame/rulebooks/opr-3.5/spells.json';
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
  rulebooks: [
    {
      id: 'opr-3.5',
      name: 'One Page Rules 3.5 (unofficial)',
      description: 'The core and special rules of version 3.5, for army lists from the published game.',
      content: {
        'core.json': oprCore,
        'extra-rules.json': oprExtraRules,
        'rules.json': oprRules,
        'spells.json': oprSpells,
      },
    },
  ],
  takesLooseFiles: true,
};

export default wargame;
export type { WargameTypes };
