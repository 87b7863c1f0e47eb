import { formatContentProblem } from '../content/content-problem';
import { filesOf, loadContent } from '../content/load-content';
import { contentUnder } from '../content/pinned-content';
import type { PinnedContent } from '../content/pinned-content';
import { listRulebooks } from '../content/rulebook-id';
import { Rulesets } from '../replay/rulesets';
import type { InstalledGame } from '../replay/rulesets';
import { checkShape, Refusal, suggestName, summariseProblems } from '../rules';
import type { BattleSetup, Game, Rulebook, Ruleset, RulesetTypes, Scenario, ShippedWith } from '../rules';

/** Names a fight: by default the game's first scenario, with its own content and its newest rules. */
export interface Encounter<T extends RulesetTypes = RulesetTypes> {
  readonly scenario?: string;
  readonly setup?: T['setupRequest'];
  /** The id of one of the game's rulebooks, to play by in place of its default content. */
  readonly rulebook?: string;
  /**
   * Files to lay over the game's content or the rulebook, by name: each as its JSON or its text. With
   * `'skald-content.json': { standalone: true }` they take its place, and the game's scenarios are left out.
   */
  readonly content?: ShippedWith['content'];
  readonly rulesVersion?: number;
}

export interface PreparedEncounter {
  readonly ruleset: Ruleset;
  readonly content: PinnedContent;
  /** As it was written. */
  readonly request: unknown;
  readonly setup: BattleSetup;
}

interface Loaded {
  readonly content: PinnedContent;
  readonly standsAlone: boolean;
}

/** Installing a game and reading its content take longer than many fights do. */
const installations = new WeakMap<Game, { rulesets: Rulesets; own: Map<Rulebook | undefined, Loaded> }>();

/** Throws when the encounter cannot be played, and says why. */
export function prepareEncounter(game: Game, encounter: Encounter): PreparedEncounter {
  const installation = installations.get(game) ?? {
    rulesets: new Rulesets([game]),
    own: new Map<Rulebook | undefined, Loaded>(),
  };
  installations.set(game, installation);
  const { rulesets, own } = installation;
  const [installed] = rulesets.games as [InstalledGame];
  const ruleset = rulesets.chosen(installed.newest, encounter.rulesVersion);
  if (ruleset instanceof Refusal) throw new RangeError(`rulesVersion ${ruleset.detail}`);

  const rulebook = rulebookIn(installed, encounter);
  const loaded =
    (encounter.content ? undefined : own.get(rulebook)) ??
    load(installed.newest, (rulebook ?? installed).content, encounter.content);
  if (!encounter.content) own.set(rulebook, loaded);
  const content = contentUnder(ruleset, loaded.content);
  if (content instanceof Refusal) throw new Error(content.detail);

  const request = loaded.standsAlone ? ownRequest(ruleset, encounter) : requestIn(installed, encounter);
  const shape = checkShape(ruleset.schemas.setupRequest, request);
  if (!shape.ok) {
    throw new TypeError(`The set-up is not one of ${ruleset.id}: ${summariseProblems(shape.problems)}`);
  }
  const setup = ruleset.prepare(shape.value, content.compiled);
  if (setup instanceof Refusal) throw new RangeError(`The set-up is refused: ${setup.detail}`);
  return { ruleset, content, request, setup };
}

function rulebookIn(game: InstalledGame, encounter: Encounter): Rulebook | undefined {
  const name = encounter.rulebook ?? scenarioIn(game, encounter)?.rulebook;
  const rulebook = game.rulebooks.find(({ id }) => id === name?.toLowerCase());
  if (rulebook || name === undefined) return rulebook;
  const ids = game.rulebooks.map(({ id }) => id);
  throw new RangeError(`There is no rulebook "${name}"${listRulebooks(game.newest.id, ids)}`);
}

/** With nobody to show a warning to, it is an error too: a misspelt field would otherwise be passed over. */
function load(newest: Ruleset, own: InstalledGame['content'], overlay: Encounter['content'] = {}): Loaded {
  const { content, problems, firstLayer } = loadContent(newest, [filesOf(own), filesOf(overlay)]);
  if (content && problems.length === 0) return { content, standsAlone: firstLayer > 0 };
  throw new Error(
    [`The content of ${newest.id} has problems:`, ...problems.map(formatContentProblem)].join('\n'),
  );
}

function ownRequest({ id, schemas }: Ruleset, { scenario, setup }: Encounter): unknown {
  if (scenario === undefined && (setup !== undefined || schemas.setupRequest.safeParse({}).success)) {
    return setup ?? {};
  }
  throw new TypeError(`Content that stands alone has none of the scenarios of ${id}: give a set-up`);
}

function scenarioIn({ scenarios }: InstalledGame, { scenario, setup }: Encounter): Scenario | undefined {
  if (scenario === undefined) return setup === undefined ? scenarios[0] : undefined;
  return scenarios.find(({ id }) => id.toLowerCase() === scenario.toLowerCase());
}

function requestIn(game: InstalledGame, encounter: Encounter): unknown {
  const { scenario, setup } = encounter;
  const found = scenarioIn(game, encounter);
  if (scenario === undefined) return setup ?? found?.setup ?? {};
  if (setup !== undefined) throw new TypeError('Give a scenario or a set-up, not both');
  if (found) return found.setup;
  const ids = game.scenarios.map(({ id }) => id);
  throw new RangeError(`There is no scenario "${scenario}"${suggestName(scenario, ids)}`);
}
