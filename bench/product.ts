import { join } from 'node:path';

// The build that ships, not the sources: the two are compiled differently.
export const DIST = join(__dirname, '../dist');
const built = (path: string) => module.require(join(DIST, path));

export const engine: typeof import('@skald/engine') = built('libs/engine/src');
export const wargames: typeof import('@skald/wargame') = built('libs/wargame/src');
export const server: typeof import('@skald/server/offline') = built('src/offline');

export const GAME = server.requireGameContent(server.INSTALLED_RULESETS, []);

/** What the kernel needs to start a battle of this set-up. */
export function planOf({ ruleset: id, setup: request }: { ruleset: string; setup: unknown }) {
  const ruleset = server.INSTALLED_RULESETS.newest(id)!;
  const content = GAME.contents.get(id)!;
  const setup = ruleset.prepare(ruleset.schemas.setupRequest.parse(request), content.compiled);
  if (setup instanceof engine.Refusal) throw new Error(setup.detail);
  return { ruleset, content, setup };
}

export function startBattle(plan: ReturnType<typeof planOf>, seedText: string) {
  const seed = engine.Seed.fromText(seedText);
  const table = { ruleset: plan.ruleset, content: plan.content.compiled, seed };
  return engine.Referee.start(table, engine.openingOf({ ...plan, seed, practice: true }));
}
