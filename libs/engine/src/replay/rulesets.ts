import { faultInRulebookId } from '../content/rulebook-id';
import { asRule, Refusal, rulesetIdSchema, SPECTATORS, WHOLE_TRUTH } from '../rules';
import type { Game, Plugin, Rulebook, Ruleset, Scenario } from '../rules';
import { hasSecrets } from '../secrets/views';

/** A battle was played under rules that are not loaded. */
export class UnknownRules extends Error {
  override readonly name = 'UnknownRules';
}

/** A game as it is installed, with all that it left out filled in. */
export interface InstalledGame extends Required<Plugin> {
  readonly newest: Ruleset;
}

/** The referee answers for `start`, `decide` and `evolve`. These are called from everywhere else. */
const READINGS = [
  'prepare',
  'initialState',
  'hasSecrets',
  'actions',
  'bot',
  'teamOf',
  'describe',
  'actorOf',
  'examine',
  'odds',
] as const;

/** The loaded games, in the order of their loading. Older versions of one stay listed, so that their battles still verify. */
export class Rulesets {
  private readonly byId = new Map<string, InstalledGame>();

  constructor(games: readonly Game[]) {
    for (const game of games.map(install)) {
      const { id } = game.newest;
      if (this.byId.has(id)) throw new Error(`Two rulesets have the id "${id}"`);
      this.byId.set(id, game);
    }
  }

  get games(): InstalledGame[] {
    return [...this.byId.values()];
  }

  get ids(): string[] {
    return [...this.byId.keys()];
  }

  /** The newest version of each. */
  get current(): Ruleset[] {
    return this.games.map(({ newest }) => newest);
  }

  newest(id: string): Ruleset | undefined {
    return this.byId.get(id)?.newest;
  }

  /** The version that a request asks for, or else the newest. The refusal's detail follows the field's name. */
  chosen(newest: Ruleset, rulesVersion = newest.rulesVersion): Ruleset | Refusal {
    const versions = this.byId.get(newest.id)?.versions ?? [];
    const known = versions.map((ruleset) => ruleset.rulesVersion).join(' or ');
    return (
      versions.find((ruleset) => ruleset.rulesVersion === rulesVersion) ??
      new Refusal('unknown-rules', `must be ${known} for ${newest.id}, not ${rulesVersion}`)
    );
  }

  pinnedBy({ ruleset: id, rulesVersion }: { ruleset: string; rulesVersion: number }): Ruleset {
    const game = this.byId.get(id);
    const ruleset = game?.versions.find((known) => known.rulesVersion === rulesVersion);
    if (ruleset) return ruleset;
    throw new UnknownRules(
      game
        ? `what is loaded does not have rules version ${rulesVersion} of "${id}"; a plugin has to keep each old version, as in { versions: [first, second] }`
        : `the ruleset "${id}" is not loaded; load the module that has its version ${rulesVersion}, as with --ruleset or SKALD_RULESETS`,
    );
  }
}

export function install(game: Game): InstalledGame {
  const plugin: Plugin = 'versions' in game ? game : { versions: [game] };
  const versions = plugin.versions
    .map(answerable)
    .map(withAudiencesApart)
    .sort((a, b) => a.rulesVersion - b.rulesVersion);
  const newest = versions.at(-1);
  if (!newest) throw new Error('A plugin needs at least one version');
  const badId = rulesetIdSchema.safeParse(newest.id).error?.issues[0];
  if (badId) throw new Error(`The id "${newest.id}" ${badId.message}`);
  for (const [index, { id, rulesVersion }] of versions.entries()) {
    if (id !== newest.id) {
      throw new Error(`A plugin's versions must have one id, not "${id}" and "${newest.id}"`);
    }
    if (rulesVersion === versions[index + 1]?.rulesVersion) {
      throw new Error(`Two versions of "${id}" have the rulesVersion ${rulesVersion}`);
    }
  }
  return {
    newest,
    versions,
    content: plugin.content ?? newest.content ?? {},
    scenarios: plugin.scenarios ?? newest.scenarios ?? plainScenarioOf(newest),
    rulebooks: checkedRulebooks(plugin.rulebooks ?? newest.rulebooks ?? []),
    takesLooseFiles: plugin.takesLooseFiles ?? false,
  };
}

function checkedRulebooks(rulebooks: readonly Rulebook[]): readonly Rulebook[] {
  const ids = new Set<string>();
  for (const { id } of rulebooks) {
    const fault = faultInRulebookId(id);
    if (fault !== undefined) throw new Error(`The id of the rulebook "${id}" ${fault}`);
    if (ids.has(id)) throw new Error(`Two rulebooks have the id "${id}"`);
    ids.add(id);
  }
  return rulebooks;
}

/** A game whose set-up may be left out has a scenario without writing one. */
function plainScenarioOf({ id, schemas }: Ruleset): Scenario[] {
  const { success, data } = schemas.setupRequest.safeParse({});
  return success ? [{ id, name: id, setup: data as object }] : [];
}

/** The same rules, with any fault in them laid at their door. */
function answerable(ruleset: Ruleset): Ruleset {
  const wrapped = READINGS.filter((name) => name in ruleset).map((name) => {
    const rule = Reflect.get(ruleset, name) as (...given: unknown[]) => unknown;
    return [
      name,
      (...given: unknown[]) => asRule(ruleset.id, name, () => rule.apply(ruleset, given)),
    ] as const;
  });
  return { ...inheritedBy(ruleset), ...ruleset, ...Object.fromEntries(wrapped) };
}

/** A team's id names its view, so in a battle with secrets it cannot be one of the other views' names. */
function withAudiencesApart(ruleset: Ruleset): Ruleset {
  if (!ruleset.show) return ruleset;
  const prepare: Ruleset['prepare'] = (request, content) => {
    const setup = ruleset.prepare(request, content);
    if (setup instanceof Refusal || !hasSecrets(ruleset, setup)) return setup;
    const clash = setup.teams.find(({ id }) => id === SPECTATORS || id === WHOLE_TRUTH);
    return clash
      ? new Refusal('invalid-setup', `in a battle with secrets no team can be called "${clash.id}"`)
      : setup;
  };
  return { ...ruleset, prepare };
}

/** What the instance of a class has from its prototypes, and so would lose to a spread. */
function inheritedBy(instance: object, from = instance): object {
  const prototype = Reflect.getPrototypeOf(from);
  if (!prototype || !Reflect.getPrototypeOf(prototype)) return {};
  const names = Object.getOwnPropertyNames(prototype).filter((name) => name !== 'constructor');
  const members = names.map((name): [string, unknown] => {
    const member: unknown = Reflect.get(instance, name);
    return [name, typeof member === 'function' ? member.bind(instance) : member];
  });
  return { ...inheritedBy(instance, prototype), ...Object.fromEntries(members) };
}
