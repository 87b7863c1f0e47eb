import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Rulesets } from '@skald/engine';
import type { Game } from '@skald/engine';
import * as rules from '@skald/engine/entries/rules';
import { tactics } from '@skald/tactics/plugin';
import { wargame } from '@skald/wargame/plugin';
import ts from 'typescript';
import { ROOT } from '../support/skald';

// These stand for games that users wrote against a release. Records were played with them, so add to them and edit none.

const FOLDER = join(ROOT, 'test/golden/games');
const MODULES = readdirSync(FOLDER).map((name) => join(FOLDER, name));

/** Jest cannot import an ES module. */
function load(module: string): Game {
  const { outputText } = ts.transpileModule(readFileSync(module, 'utf8'), {
    compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2023 },
  });
  const exported: { default?: Game } = {};
  new Function('exports', 'require', outputText)(exported, () => rules);
  return exported.default!;
}

/** The setting that loads them into a server or a command. */
export const WITH_OWN_GAMES = { SKALD_RULESETS: MODULES.join(',') };

export const RECORDED_GAMES = new Rulesets([tactics, wargame, ...MODULES.map(load)]);
