import { join } from 'node:path';

// The build that ships, not the sources: the two are compiled differently.
export const DIST = join(__dirname, '../dist');
const built = (path: string) => module.require(join(DIST, path));

export const engine: typeof import('@skald/engine') = built('libs/engine/src');
export const localEngine: typeof import('@skald/engine/entries/engine') = built(
  'libs/engine/src/entries/engine',
);
export const wargames: typeof import('@skald/wargame') = built('libs/wargame/src');
export const server: typeof import('@skald/server/offline') = built('src/offline');

const SHIPPED = ['tactics', 'wargame'].map((id) => join(DIST, `libs/${id}/src/plugin.js`));
export const RULESETS = new engine.Rulesets(SHIPPED.map((path) => module.require(path).default));
/** As worker threads need them. */
export const loadRulesets = () => server.loadRulesets(SHIPPED);

export const GAME = server.requireGameContent(RULESETS, []);

/** What the kernel needs to start a battle of this set-up. */
export function planOf({ ruleset: id, setup: request }: { ruleset: string; setup: unknown }) {
  const ruleset = RULESETS.newest(id)!;
  const content = GAME.contents.get(id)!;
  const setup = ruleset.prepare(ruleset.schemas.setupRequest.parse(request), content.compiled);
  if (setup instanceof engine.Refusal) throw new Error(setup.detail);
  return { ruleset, content, setup };
}

/** As a simulation starts one. */
export function startBattle(plan: ReturnType<typeof planOf>, seedText: string) {
  const seed = engine.Seed.fromText(seedText);
  const { ruleset, content, setup } = plan;
  const context = { ruleset, content: content.compiled, seed, isRehearsal: true };
  return engine.Referee.start(context, engine.openingOf({ ruleset, content, setup, seed, practice: true }));
}
