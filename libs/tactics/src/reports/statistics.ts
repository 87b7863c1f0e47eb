import { z } from 'zod';
import {
  Amounts,
  battleStatisticsSchema,
  combatantStatisticsSchema,
  DamageTally,
  DiceTally,
  sidesRolled,
} from '@skald/engine/rules';
import type { DiceRoll, DieListener, StatisticsTally } from '@skald/engine/rules';
import type { EventData, TacticsEvent } from '../battle/events';
import type { TacticsState } from '../battle/state';
import { diceIn } from './dice';
import { combatantNames } from './names';

const countsSchema = z.record(z.string(), z.number());

export const tacticsStatisticsSchema = battleStatisticsSchema
  .extend({
    combatants: z.array(
      combatantStatisticsSchema.extend({
        healingDone: z.int(),
        healingReceived: z.int(),
        damageAbsorbed: z.int().describe('By its shields'),
        revivals: z.int().describe('The times that it was revived'),
        saves: z.object({ made: z.int(), failed: z.int() }),
        combos: z.object({ started: z.int(), completed: z.int(), failed: z.int() }),
      }),
    ),
    totals: z.object({
      abilitiesUsed: countsSchema,
      triggersFired: countsSchema.describe('By what bears them, such as `trait:thorny`'),
      objectivesMet: countsSchema.describe('By team and type, such as `heroes:reach`'),
      combosStarted: countsSchema,
      combosCompleted: countsSchema,
      zonesCreated: countsSchema,
      zonesTicked: countsSchema,
      currencyDropped: countsSchema,
      itemsDropped: countsSchema,
    }),
  })
  .meta({ id: 'TacticsStatistics', description: 'Damage is health lost, so overkill is not counted' });
export type TacticsStatistics = z.infer<typeof tacticsStatisticsSchema>;

class Ledger {
  readonly dealt = new DamageTally();
  readonly taken = new DamageTally();
  readonly dice = new DiceTally();
  readonly combos = { started: 0, completed: 0, failed: 0 };
  readonly saves = { made: 0, failed: 0 };
  kills = 0;
  damageAbsorbed = 0;
  revivals = 0;
  healingDone = 0;
  healingReceived = 0;
}

export class TacticsTally implements StatisticsTally<TacticsState, TacticsEvent> {
  private readonly ledgers = new Map<string, Ledger>();
  /** A battle rolls few different expressions, many times each. */
  private readonly sidesByNotation = new Map<string, number[]>();
  private readonly abilitiesUsed = new Amounts();
  private readonly triggersFired = new Amounts();
  private readonly objectivesMet = new Amounts();
  private readonly combosStarted = new Amounts();
  private readonly combosCompleted = new Amounts();
  private readonly zonesCreated = new Amounts();
  private readonly zonesTicked = new Amounts();
  private readonly currencyDropped = new Amounts();
  private readonly itemsDropped = new Amounts();

  record(event: TacticsEvent, state: TacticsState): void {
    diceIn(event, this.recordDie, this.sidesOf);
    switch (event.type) {
      case 'AbilityUsed':
        this.abilitiesUsed.add(event.data.abilityId);
        return;
      case 'TriggerFired':
        this.triggersFired.add(`${event.data.source}:${event.data.sourceId}`);
        return;
      case 'ObjectiveMet':
        this.objectivesMet.add(
          `${event.data.teamId}:${state.objectives?.[event.data.index]?.objective.type ?? ''}`,
        );
        return;
      case 'CombatantRevived':
        this.of(event.data.targetId).revivals += 1;
        return;
      case 'DamageDealt':
        this.recordDamage(event.data);
        return;
      case 'Healed':
        this.of(event.data.actorId).healingDone += event.data.amount;
        this.of(event.data.targetId).healingReceived += event.data.amount;
        return;
      case 'SaveRolled':
      case 'SavingThrowRolled':
        this.of(event.data.targetId).saves[event.data.saved ? 'made' : 'failed'] += 1;
        return;
      case 'CombatantDefeated':
        if (event.data.creditedTeamId !== null) this.of(event.data.actorId).kills += 1;
        return;
      case 'ComboStarted':
        this.of(event.data.actorId).combos.started += 1;
        this.combosStarted.add(event.data.comboId);
        return;
      case 'ComboFailed':
        this.of(event.data.actorId).combos.failed += 1;
        return;
      case 'ComboCompleted':
        this.of(event.data.actorId).combos.completed += 1;
        this.combosCompleted.add(event.data.comboId);
        return;
      case 'ZoneCreated':
        this.zonesCreated.add(event.data.zoneId);
        return;
      case 'ZoneTicked':
        this.zonesTicked.add(event.data.zoneId);
        return;
      case 'LootDropped':
        for (const [currencyId, amount] of Object.entries(event.data.currency)) {
          this.currencyDropped.add(currencyId, amount);
        }
        for (const { itemId, quantity } of event.data.items) this.itemsDropped.add(itemId, quantity);
        return;
      default:
        return;
    }
  }

  report(state: TacticsState): TacticsStatistics {
    const labels = combatantNames(state);
    return {
      combatants: state.combatants.map(({ id, teamId, name, condition }) => {
        const {
          dealt,
          taken,
          dice,
          combos,
          kills,
          healingDone,
          healingReceived,
          damageAbsorbed,
          revivals,
          saves,
        } = this.of(id);
        return {
          id,
          teamId,
          name,
          label: labels.get(id) ?? name,
          survived: condition !== 'defeated',
          damageDealt: dealt.report(),
          damageTaken: taken.report(),
          kills,
          dice: dice.report(),
          healingDone,
          healingReceived,
          damageAbsorbed,
          revivals,
          saves: { ...saves },
          combos: { ...combos },
        };
      }),
      totals: {
        abilitiesUsed: this.abilitiesUsed.report(),
        triggersFired: this.triggersFired.report(),
        objectivesMet: this.objectivesMet.report(),
        combosStarted: this.combosStarted.report(),
        combosCompleted: this.combosCompleted.report(),
        zonesCreated: this.zonesCreated.report(),
        zonesTicked: this.zonesTicked.report(),
        currencyDropped: this.currencyDropped.report(),
        itemsDropped: this.itemsDropped.report(),
      },
    };
  }

  private recordDamage({
    actorId,
    targetId,
    source,
    sourceId,
    damageType,
    amount,
    overkill = 0,
    absorbed = 0,
  }: EventData<'DamageDealt'>): void {
    const label = sourceId === undefined ? source : `${source}:${sourceId}`;
    this.of(actorId).dealt.add(amount - overkill, damageType, label);
    this.of(targetId).taken.add(amount - overkill, damageType, label);
    this.of(targetId).damageAbsorbed += absorbed;
  }

  private readonly recordDie: DieListener = (sides, face, rollerId) => {
    if (rollerId !== undefined) this.of(rollerId).dice.add(sides, face);
  };

  private readonly sidesOf = (rolled: DiceRoll): number[] => {
    if (rolled.exploded) return sidesRolled(rolled);
    let sides = this.sidesByNotation.get(rolled.notation);
    if (!sides) this.sidesByNotation.set(rolled.notation, (sides = sidesRolled(rolled)));
    return sides;
  };

  private of(id: string): Ledger {
    let ledger = this.ledgers.get(id);
    if (!ledger) this.ledgers.set(id, (ledger = new Ledger()));
    return ledger;
  }
}
