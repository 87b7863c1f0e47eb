import { battleStatisticsSchema } from '@skald/engine/rules';
import type { Ruleset } from '@skald/engine/rules';
import { gapsOf } from './armies/gaps';
import { actions } from './battle/actions';
import { wargameCommandSchema } from './battle/commands';
import { decide } from './battle/decide';
import { wargameEventSchema } from './battle/events';
import { evolve, initialState } from './battle/evolve';
import { prepare } from './battle/prepare';
import { wargameSetupRequestSchema, wargameSetupSchema } from './battle/setup';
import { findUnit, wargameStateSchema } from './battle/state';
import { wargameTargetsSchema } from './battle/targets';
import { start } from './battle/turns';
import { bot } from './bot/bot';
import { wargameMatchups } from './matchups/matchups';
import { wargameCommandOdds, wargameOdds, wargameOddsRequestSchema } from './odds/odds';
import { wargameOddsSchema } from './odds/odds-reply';
import { REFUSALS } from './refusals';
import { count } from './reports/balance';
import { describe } from './reports/describe';
import { diceIn } from './reports/dice';
import { examine, wargameExaminationSchema } from './reports/examine';
import { WargameTally } from './reports/statistics';
import { contentFormat } from './rules/content';
import type { WargameTypes } from './types';

export const wargame: Ruleset<WargameTypes> = {
  id: 'wargame',
  rulesVersion: 1,
  schemas: {
    setupRequest: wargameSetupRequestSchema,
    setup: wargameSetupSchema,
    command: wargameCommandSchema,
    event: wargameEventSchema,
    state: wargameStateSchema,
    targets: wargameTargetsSchema,
    examination: wargameExaminationSchema,
    statistics: battleStatisticsSchema,
    odds: wargameOddsSchema,
  },
  contentFormat,
  refusals: REFUSALS,
  prepare,
  initialState,
  start,
  decide,
  evolve,
  actions,
  bot,
  teamOf: (state, command) =>
    command.type === 'concede' ? command.teamId : findUnit(state, command.unitId)?.teamId,
  describe,
  actorOf: ({ data }) => ('unitId' in data ? data.unitId : undefined),
  examine,
  statistics: () => new WargameTally(),
  gaps: ({ teams, units }, content) =>
    teams.flatMap((team) => {
      const own = units.filter(({ teamId }) => teamId === team.id);
      return gapsOf({ ...team, units: own.map(({ profile }) => profile) }, content);
    }),
  count,
  diceIn,
  odds: wargameCommandOdds,
  matchUp: { question: wargameOddsRequestSchema, odds: wargameOdds, table: wargameMatchups },
};

/** Every version that was released, for the server and the viewer alike. */
export const WARGAME_VERSIONS: readonly Ruleset<WargameTypes>[] = [wargame];
