import { Refusal } from '@skald/engine/rules';
import { z } from 'zod';
import { armyUnitSchema, factionRulesSchema } from '../armies/army';
import { unknownRulesOf } from '../armies/check-army';
import { InvalidArmy } from '../armies/army-problem';
import { checkListForm, importArmy } from '../armies/import-army';
import type { ImportedArmy } from '../armies/import-army';
import { declareAttack, namedModel } from '../attacks/declare';
import type { Attack } from '../attacks/attack';
import type { Sides } from '../attacks/resolve-attack';
import type { Situation } from '../attacks/volley';
import { usableWeapons } from '../attacks/weapon-choice';
import { aimShape } from '../battle/commands';
import type { WargameCommand } from '../battle/commands';
import type { WargameState } from '../battle/state';
import { entryAt } from '../entry-at';
import { judgeCharge } from '../melee/charge';
import { chargersAttack } from '../melee/melee';
import { refuse } from '../refusals';
import type { WargameContent } from '../rules/content';
import { judgeShot } from '../shooting/shoot';
import { freshFighter } from '../units/fighter';
import type { Fighter } from '../units/fighter';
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
      distance: z.number().min(0).max(1000).optional().describe('In inches, for shooting'),
      charging: z.boolean().optional(),
      cover: z.boolean().optional(),
      attackerShaken: z.boolean().optional(),
      defenderShaken: z.boolean().optional(),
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

  const situation = situationOf(request.situation);
  const armings = usableWeapons({ fighter: attacking.fighter, spent: [], situation });
  const attack = declareAttack(content.rulebook, armings, defending.fighter, situation, model);
  const warnings = [...attacking.warnings, ...defending.warnings];
  if (attack.salvos.length === 0) warnings.push('the attacker has no weapon that it can use here');
  if (situation.distance === undefined) {
    const effects = [...armings.map(({ armament }) => armament), ...defending.fighter.sheet.kinds]
      .flatMap(({ traits }) => traits.in(situation.phase))
      .filter(({ when }) => when.over !== undefined || when.within !== undefined);
    for (const rule of new Set(effects.map((effect) => effect.rule))) {
      warnings.push(`${rule} is left out, since no distance is given`);
    }
  }
  const unknownRules = [...new Set([...attacking.unknownRules, ...defending.unknownRules])];
  return oddsOf(attack, BUDGETS.matchup, { unknownRules, warnings });
}

/** The odds of a `shoot` or a `charge` that is legal now. For a charge they are of the charger's blows, as it stands. */
export function wargameCommandOdds(
  state: WargameState,
  content: WargameContent,
  command: WargameCommand,
): WargameOdds | Refusal {
  const battle = { state, content };
  const answer = ({ attacker, target }: Sides, attack: Attack): WargameOdds | Refusal => {
    const unknownRules = unknownRulesOf({ units: [attacker.profile, target.profile] }, content);
    return oddsOf(attack, BUDGETS.command, { unknownRules, warnings: [] });
  };
  if (command.type === 'shoot') {
    const shot = judgeShot(battle, command);
    return shot instanceof Refusal ? shot : answer(shot, shot.attack);
  }
  if (command.type === 'charge') {
    const charge = judgeCharge(battle, command);
    return charge instanceof Refusal ? charge : answer(charge, chargersAttack(battle, charge));
  }
  return refuse('not-an-attack', `${command.type} is not an attack; ask about shoot or charge`);
}

function situationOf(asked: WargameOddsRequest['situation']): Situation {
  const isShooting = asked.kind === 'shoot';
  return {
    phase: isShooting ? 'shooting' : 'melee',
    distance: isShooting ? asked.distance : 1,
    charging: !isShooting && asked.charging === true,
    cover: isShooting && asked.cover === true,
    attackerShaken: asked.attackerShaken === true,
    defenderShaken: asked.defenderShaken === true,
    choice: asked.versatile,
  };
}

function readUnit(
  request: WargameOddsRequest,
  side: 'attacker' | 'defender',
  content: WargameContent,
): (Pick<ImportedArmy, 'warnings' | 'unknownRules'> & { fighter: Fighter }) | Refusal {
  const written = request[side];
  const imported = importArmy(typeof written === 'string' ? written : { units: [written] }, content);
  if (imported instanceof InvalidArmy) return refuse('invalid-army', `the ${side}: ${imported.detail}`);
  if (imported.unitCount > 1) {
    return refuse('invalid-army', `the ${side} must be one unit, but its text has ${imported.unitCount}`);
  }
  const factionRules = request.factionRules?.[side] ?? imported.army.factionRules;
  return {
    fighter: freshFighter(entryAt(imported.army.units, 0), content.rulebook, factionRules),
    unknownRules: unknownRulesOf({ ...imported.army, factionRules }, content),
    warnings: imported.warnings.map((warning) => `the ${side}: ${warning}`),
  };
}
