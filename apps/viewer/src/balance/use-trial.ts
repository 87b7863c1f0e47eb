import type { ContentChoice, Scenario, Simulation } from '@skald/client';
import { useQueryClient } from '@tanstack/react-query';
import { useAccess } from '../access/credentials';
import { useRuleset } from '../battles/use-rulesets';
import { resetKeptFields, useAddressFields, useKeptFields } from './form-fields';
import { armyQuery, useSimulatedSetup } from './queries';
import { BLANK_TRIAL, changesSince, fightOfArmies, LISTS, nameOfArmy, trialOf } from './trial';
import type { Fight, Trial } from './trial';

/** To take out of the address once a simulation has been started with them, and so holds them itself. */
export const STARTED = { source: null, scenario: null, rulebook: null, runs: null };

export interface TrialForm {
  readonly trial: Trial;
  readonly scenario: Scenario | undefined;
  readonly ruleset: string | undefined;
  readonly isComplete: boolean;
  /** The fields that no longer match the simulation on show. */
  readonly changes: readonly string[];
  /** The simulation on show was started elsewhere, with what the form has no fields for. */
  readonly isForeign: boolean;
  readonly choose: (some: Partial<Omit<Trial, 'first' | 'second'>>) => void;
  readonly write: (some: Partial<Pick<Trial, 'first' | 'second'>>) => void;
  /** Reads any lists under this content, for their names. */
  readonly fight: (content: ContentChoice) => Promise<Fight>;
  /** Drops the edits of the lists on show, which a new simulation now holds. */
  readonly settle: () => void;
}

/** The form starts from the simulation that is `shown`, in any tab of the browser. */
export function useTrial(scenarios: readonly Scenario[], shown: Simulation | undefined): TrialForm {
  const access = useAccess();
  const queries = useQueryClient();
  const played = useSimulatedSetup(shown);
  const started = shown && trialOf(shown, played.data, scenarios);
  const { first, second, ...usual } = started ?? BLANK_TRIAL;
  const [choices, choose] = useAddressFields(usual);
  const ownKey = shown && started?.source === 'armies' ? `lists:${shown.simulationId}` : undefined;
  const [lists, write] = useKeptFields(ownKey ?? 'lists', { first, second });

  const isOfArmies = choices.source === 'armies';
  const scenario = scenarios.find(({ id }) => id === choices.scenario) ?? scenarios[0];
  const ruleset = isOfArmies ? 'wargame' : scenario?.ruleset;
  // What was picked for one ruleset means nothing to another.
  const isMisplaced = useRuleset(ruleset)?.rulebooks.every(({ id }) => id !== choices.rulebook);
  const trial: Trial = {
    ...choices,
    ...lists,
    source: isOfArmies ? 'armies' : 'scenario',
    scenario: scenario?.id ?? '',
    rulebook: isMisplaced ? '' : choices.rulebook,
  };

  async function fight(content: ContentChoice): Promise<Fight> {
    if (scenario && !isOfArmies) return { title: scenario.name, encounter: { scenario: scenario.id } };
    const armies = LISTS.map(async (field) => ({
      list: trial[field],
      name: nameOfArmy(await queries.query(armyQuery(access, trial[field], content))),
    }));
    return fightOfArmies(await Promise.all(armies));
  }

  return {
    trial,
    scenario,
    ruleset,
    isComplete:
      trial.runs !== '' &&
      (isOfArmies ? LISTS.every((field) => trial[field].trim() !== '') : scenario !== undefined),
    changes: shown && started ? changesSince(started, shown, trial) : [],
    isForeign: shown !== undefined && !started && !played.isLoading,
    choose,
    write,
    fight,
    settle: () => ownKey !== undefined && isOfArmies && resetKeptFields(ownKey),
  };
}
