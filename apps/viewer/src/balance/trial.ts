import type { Encounter, ImportedArmy, Scenario, SimulatedSetup, Simulation } from '@skald/client';

/** What the form holds. A `source` of `armies` plays the two lists, and any other the scenario. */
export type Trial = Readonly<
  Record<'source' | 'scenario' | 'rulebook' | 'runs' | 'seed' | 'first' | 'second', string>
>;

export const BLANK_TRIAL: Trial = {
  source: 'scenario',
  scenario: '',
  rulebook: '',
  runs: '500',
  seed: '',
  first: '',
  second: '',
};

export const LISTS = ['first', 'second'] as const;

export interface Fight {
  readonly title: string;
  readonly encounter: Encounter;
}

/** The form that would start this simulation again, if any would. Its seed is left to chance. */
export function trialOf(
  { subject, runs }: Simulation,
  played: SimulatedSetup | undefined,
  scenarios: readonly Scenario[],
): Trial | undefined {
  const common = { ...BLANK_TRIAL, runs: String(runs), rulebook: subject?.rulebook ?? '' };
  const scenario = scenarios.find(({ id }) => id === subject?.scenario);
  if (scenario) {
    const rulebook = scenario.rulebook === common.rulebook ? '' : common.rulebook;
    return { ...common, scenario: scenario.id, rulebook };
  }
  if (played?.ruleset !== 'wargame' || played.setup.table || played.setup.rounds) return undefined;
  const [first, second] = played.setup.teams.map(({ army }) => army);
  if (typeof first !== 'string' || typeof second !== 'string') return undefined;
  return { ...common, source: 'armies', first, second };
}

/** In words, the fields of the form that are no longer as they were when a simulation was `started`. */
export function changesSince(started: Trial, { seed }: Simulation, trial: Trial): string[] {
  const differs = (field: keyof Trial): boolean => trial[field] !== started[field];
  if (differs('source')) return ['fight'];
  const changes = {
    scenario: trial.source !== 'armies' && differs('scenario'),
    lists: trial.source === 'armies' && LISTS.some(differs),
    rulebook: differs('rulebook'),
    runs: differs('runs'),
    seed: trial.seed !== '' && trial.seed !== seed,
  };
  return Object.entries(changes).flatMap(([name, hasChanged]) => (hasChanged ? name : []));
}

const NAME_LENGTH = 60;

/** By its header, or else by its first unit. */
export function nameOfArmy({ army }: Pick<ImportedArmy, 'army'>): string {
  return Array.from(army.name ?? army.units[0]?.name ?? '')
    .slice(0, NAME_LENGTH)
    .join('');
}

/** A team's id is its name everywhere, and has to be ASCII. */
function asTeamId(name: string): string {
  const plain = name
    .normalize('NFKD')
    .replace(/[‘’]/g, "'")
    .replace(/\p{Pd}/gu, '-')
    .replace(/[^ -~]/g, '')
    .replace(/ +/g, ' ')
    .slice(0, NAME_LENGTH)
    .trim();
  return /\w/.test(plain) ? plain : 'Army';
}

function toldApart(names: readonly string[]): readonly string[] {
  return new Set(names).size < names.length ? names.map((name, index) => `${name} ${index + 1}`) : names;
}

export function fightOfArmies(armies: readonly { readonly name: string; readonly list: string }[]): Fight {
  const names = armies.map(({ name }) => name);
  const ids = toldApart(names.map(asTeamId));
  const teams = armies.map(({ list }, index) => ({
    id: ids[index] ?? '',
    controller: 'bot' as const,
    army: list,
  }));
  return {
    title: toldApart(names).join(' vs '),
    encounter: { ruleset: 'wargame', setup: { teams, ignoreUnknownRules: true } },
  };
}
