import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Rulesets } from '@skald/engine';
import { tactics, TacticsContent } from '@skald/tactics';
import { SWITCHES } from '@skald/tactics/switches';
import { ROOT } from './skald';

export const GOLDEN = join(ROOT, 'test/golden/battles');

/** Battles of the games in `test/golden/games`, which only a server that has loaded those can read. */
export const OWN_GOLDEN = join(ROOT, 'test/golden/own-battles');

/** For each battle with secrets, under the same name: what one seat was shown. */
export const GOLDEN_SEEN = join(ROOT, 'test/golden/seen');

/** These were played under a draft of `tactics` 2 that no release has, with only its two limits switched on. */
export const DRAFT_BATTLES = ['tactics-2-crypt-ambush.json', 'tactics-2-warlords-hall.json'];

const switches = { ...SWITCHES[1], capsStatuses: true, capsCommandSize: true };
export const DRAFT_RULES = new Rulesets([
  {
    ...tactics,
    contentFormat: {
      ...tactics.contentFormat,
      compile: (definitions) => new TacticsContent(definitions, switches),
    },
  },
]);

/** The names of those that were played under the shipped rules. */
export const shippedBattles = () => readdirSync(GOLDEN).filter((file) => !DRAFT_BATTLES.includes(file));
