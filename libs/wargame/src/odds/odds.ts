import { Refusal } from '@skald/engine/rules';
import type { Gap } from '@skald/engine/rules';
import { z } from 'zod';
import { armyUnitSchema, factionRulesSchema } from '../armies/army';
import { unknownRulesOf } from '../armies/check-army';
import { InvalidArmy } from '../armies/army-problem';
import { gapsOf } from '../armies/gaps';
import { checkListForm, importArmy } from '../armies/import-army';
import type { ImportedArmy } from '../armies/import-army';
import { declareAttack, namedModel } from '../attacks/declare';
import type { Attack } from '../attacks/attack';
import type { Sides } from '../attacks/fire-salvo';
import { situationOf } from '../attacks/situation';
import type { Engagement } from '../attacks/situation';
import { usableWeapons } from '../attacks/weapon-choice';
import { aimShape } from '../battle/commands';
import type { WargameCommand } from '../battle/commands';
import { teamById } from '../battle/state';
import type { WargameState } from '../battle/state';
import { entryAt } from '../entry-at';
import { judgeCharge } from '../melee/charge';
import { chargersBout } from '../melee/exchange';
import { UNIT_SPACING } from '../movement/route';
import { refuse } from '../refusals';
import type { WargameContent } from '../rules/content';
import { judgeShots } from '../shooting/shoot';
import { fighterOf, freshFighter } from '../units/fighter';
import type { Fighter } from '../units/fighter';
import { rulesOfDistance } from './left-out';
import { oddsOf } from './odds-reply';
import type { WargameOdds } from './odds-reply';

const UNIT_TEXT_LENGTH = 20_000;
/** In multiplications. Any player may ask about a command, so that is allowed far less of the server's time. */
const BUDGETS = { matchup: 80_000_000, command: 16_000_000 };

const unitInputSchema = z.union([
  armyUnitSchema,
  z
    .string()
    .max(UNIT_TEXT_LENGTH)
    .superRefine(checkListForm)
    .describe('One unit as list text, with any hero joined to it'),
]);

export const wargameOddsRequestSchema = z
  .strictObject({
    ruleset: z.literal('wargame'),
    attacker: unitInputSchema,
    defender: unitInputSchema,
    factionRules: z
      .strictObject({ attacker: factionRulesSchema.optional(), defender: factionRulesSchema.optional() })
      .optional(),
    situation: z.strictObject({
      kind: z.enum(['shoot', 'melee']),
      distance: z
        .number()
        .min(0)
        .max(1000)
        .optional()
        .describe('In inches: for shooting, and before a charge in a rulebook that asks'),
      charging: z.boolean().optional(),
      cover: z.boolean().optional(),
      attackerShaken: z.boolean().optional(),
      defenderShaken: z.boolean().optional(),
      attackerFatigued: z.boolean().optional().describe('It has fought a melee this round'),
      attackerMoved: z.boolean().optional().describe('In this activation'),
      attackerArrived: z.boolean().optional().describe('From reserve, in this round'),
      defenderMoved: z.boolean().optional().describe('In this round'),
      ...aimShape,
    }),
  })
  .meta({ id: 'WargameOddsRequest' });
export type WargameOddsRequest = z.infer<typeof wargameOddsRequestSchema>;

/** The exact odds of one attack between two units at full strength. */
export function wargameOdds(request: WargameOddsRequest, content: WargameContent): WargameOdds | Refusal {
  const attacking = readUnit(request, 'attacker', content);
  if (attacking instanceof Refusal) return attacking;
  const defending = readUnit(request, 'defender', content);
  if (defending instanceof Refusal) return defending;
  const model = namedModel(defending.fighter, request.situation.modelId);
  if (model instanceof Refusal) return model;

  const asked = request.situation;
  const fighter: Fighter = {
    ...attacking.fighter,
    shaken: asked.attackerShaken === true,
    fatigued: asked.attackerFatigued === true,
    isMoving: asked.attackerMoved === true,
    hasArrived: asked.attackerArrived === true,
  };
  const target = {
    ...defending.fighter,
    shaken: asked.defenderShaken === true,
    hasMoved: asked.defenderMoved === true,
  };
  const situation = situationOf(fighter, target, engagementOf(asked, content));
  const armings = usableWeapons({ fighter, target, situation });
  const attack = declareAttack(content.rulebook, armings, target, situation, model);
  const warnings = [...attacking.warnings, ...defending.warnings];
  if (attack.salvos.length === 0) warnings.push('the attacker has no weapon that it can use here');
  if (fighter.fatigued && !content.rulebook.core.fatigue) {
    warnings.push('this rulebook has no fatigue, so attackerFatigued changes nothing');
  }
  if (situation.distance === undefined) {
    const holders = [...armings.map(({ armament }) => armament), ...target.sheet.kinds];
    warnings.push(...rulesOfDistance(holders, [situation.phase]));
  }
  const unknownRules = [...new Set([...attacking.unknownRules, ...defending.unknownRules])];
  return oddsOf(attack, BUDGETS.matchup, {
    unknownRules,
    gaps: [...attacking.gaps, ...defending.gaps],
    warnings,
  });
}

/** The odds of a `shoot` or a `charge` that is legal now. For a charge they are of the charger's blows, as it stands. */
export function wargameCommandOdds(
  state: WargameState,
  content: WargameContent,
  command: WargameCommand,
): WargameOdds | Refusal {
  const battle = { state, content };
  const answer = (
    { attacker, target }: Sides,
    attack: Attack,
    warnings: string[] = [],
  ): WargameOdds | Refusal => {
    const gaps = [attacker, target].flatMap(({ teamId, profile }) =>
      gapsOf({ ...teamById(state, teamId), units: [profile] }, content, true),
    );
    const unknownRules = unknownRulesOf({ units: [attacker.profile, target.profile] }, content);
    return oddsOf(attack, BUDGETS.command, { unknownRules, gaps, warnings });
  };
  if (command.type === 'shoot') {
    const shots = judgeShots(battle, command);
    if (shots instanceof Refusal) return shots;
    const [shot, second] = shots;
    return answer(
      shot,
      shot.attack,
      second ? [`these are the odds against ${shot.target.id} alone; swap the targets for the other's`] : [],
    );
  }
  if (command.type === 'charge') {
    const charge = judgeCharge(battle, command);
    if (charge instanceof Refusal) return charge;
    const { attacker, target } = charge;
    return answer(
      charge,
      chargersBout(charge).plan(
        fighterOf(state, content, attacker, target),
        fighterOf(state, content, target),
      ),
    );
  }
  return refuse('not-an-attack', `${command.type} is not an attack; ask about shoot or charge`);
}

function engagementOf(asked: WargameOddsRequest['situation'], { rulebook }: WargameContent): Engagement {
  const { distance, charging = false, versatile: choice } = asked;
  if (asked.kind === 'shoot') {
    return { phase: 'shooting', distance, cover: asked.cover ? 'in' : undefined, choice };
  }
  return {
    phase: 'melee',
    distance: charging && rulebook.core.distanceBeforeCharge ? distance : UNIT_SPACING,
    charging,
    choice,
  };
}

function readUnit(
  request: WargameOddsRequest,
  side: 'attacker' | 'defender',
  content: WargameContent,
): (Pick<ImportedArmy, 'warnings' | 'unknownRules'> & { fighter: Fighter; gaps: Gap[] }) | Refusal {
  const written = request[side];
  const imported = importArmy(typeof written === 'string' ? written : { units: [written] }, content);
  if (imported instanceof InvalidArmy) return refuse('invalid-army', `the ${side}: ${imported.detail}`);
  if (imported.unitCount > 1) {
    return refuse('invalid-army', `the ${side} must be one unit, but its text has ${imported.unitCount}`);
  }
  const factionRules = request.factionRules?.[side] ?? imported.army.factionRules;
  const unit = entryAt(imported.army.units, 0);
  return {
    fighter: freshFighter(unit, content.rulebook, factionRules),
    gaps: gapsOf({ ...imported.army, factionRules, units: [{ id: side, ...unit }] }, content, true),
    unknownRules: unknownRulesOf({ ...imported.army, factionRules }, content),
    warnings: imported.warnings.map((warning) => `the ${side}: ${warning}`),
  };
}
