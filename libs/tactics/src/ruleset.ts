import type { Ruleset } from '@skald/engine/rules';
import { actions, tacticsTargetsSchema } from './battle/actions';
import { tacticsCommandSchema } from './battle/commands';
import { decide, teamOf } from './battle/decide';
import { actorOf, tacticsEventSchema } from './battle/events';
import { evolve } from './battle/evolve';
import { Fight } from './battle/fight';
import { OPERATOR_COMMANDS } from './battle/operator';
import { REFUSALS } from './battle/refusals';
import { findCombatant } from './battle/roster';
import { tacticsStateSchema } from './battle/state';
import { bot } from './bots/bot';
import { TacticsContent } from './content/content';
import { CONTENT_KINDS } from './content/definitions';
import { matchesFilter } from './content/filters';
import { resolveDefinitions } from './content/resolve';
import { show } from './fog/show';
import { abandonAllLoot } from './loot/collecting';
import { tacticsOdds, tacticsOddsSchema } from './odds/odds';
import { count } from './reports/balance';
import { diceIn } from './reports/dice';
import { examine, tacticsExaminationSchema } from './reports/examine';
import { describe } from './reports/prose';
import { tacticsStatisticsSchema, TacticsTally } from './reports/statistics';
import type { TacticsTypes } from './ruleset-types';
import { prepare } from './setup/prepare';
import { tacticsSetupRequestSchema } from './setup/request';
import { tacticsSetupSchema } from './setup/setup';
import { initialState, start } from './setup/start';
import { SWITCHES } from './switches';

function version(rulesVersion: keyof typeof SWITCHES): Ruleset<TacticsTypes> {
  return {
    id: 'tactics',
    rulesVersion,
    schemas: {
      setupRequest: tacticsSetupRequestSchema,
      setup: tacticsSetupSchema,
      command: tacticsCommandSchema,
      event: tacticsEventSchema,
      state: tacticsStateSchema,
      targets: tacticsTargetsSchema,
      examination: tacticsExaminationSchema,
      statistics: tacticsStatisticsSchema,
      odds: tacticsOddsSchema,
    },
    contentFormat: {
      version: 1,
      kinds: CONTENT_KINDS,
      resolve: resolveDefinitions,
      compile: (definitions) => new TacticsContent(definitions, SWITCHES[rulesVersion]),
      idOf: ({ damageTypes }, kind, name) =>
        kind === 'damageTypes' ? damageTypes.find(name.toLowerCase())?.id : undefined,
      matches: matchesFilter,
    },
    refusals: REFUSALS,
    operatorCommands: OPERATOR_COMMANDS,
    prepare,
    initialState,
    start,
    decide,
    abandon: (resolution) => abandonAllLoot(new Fight(resolution)),
    evolve,
    show,
    hasSecrets: ({ fogOfWar }) => fogOfWar === true,
    actions,
    bot,
    teamOf,
    describe,
    actorOf,
    examine,
    statistics: () => new TacticsTally(),
    count,
    diceIn,
    characterOf: (state, combatantId) => findCombatant(state, combatantId)?.characterId ?? undefined,
    odds: tacticsOdds,
  };
}

/** The newest version. */
export const tactics: Ruleset<TacticsTypes> = version(2);

/** Every version, oldest first, for the server and the viewer alike. */
export const TACTICS_VERSIONS: readonly Ruleset<TacticsTypes>[] = [version(1), tactics];
