import { Amounts, DamageTally, DiceTally } from '@skald/engine/rules';
import type { BattleStatistics, StatisticsTally } from '@skald/engine/rules';
import type { EventData, WargameEvent } from '../battle/events';
import { isInGame } from '../battle/state';
import type { WargameState } from '../battle/state';

class UnitTally {
  readonly dealt = new DamageTally();
  readonly taken = new DamageTally();
  readonly dice = new DiceTally();
  kills = 0;
}

/** Damage is wounds taken off models, by cause and by weapon. Kills are models. */
export class WargameTally implements StatisticsTally<WargameState, WargameEvent> {
  private readonly units = new Map<string, UnitTally>();
  private readonly objectivesSeized = new Amounts();
  private readonly spellsCast = new Amounts();
  private readonly morale = new Amounts();

  record({ type, data }: WargameEvent): void {
    switch (type) {
      case 'HitsRolled':
        this.rolled(data.unitId, data.rolls, data.rerolled);
        return;
      case 'DefenseRolled':
        for (const { rolls } of data.apRolls) this.rolled(data.unitId, rolls);
        for (const { rolls, rerolled } of data.groups) this.rolled(data.unitId, rolls, rerolled);
        return;
      case 'WoundsAllocated':
        this.wounded(data);
        return;
      case 'ModelKilled':
        if (data.attackerId !== undefined) this.of(data.attackerId).kills += 1;
        return;
      case 'TerrainTested':
        this.rolled(data.unitId, data.rolls);
        return;
      case 'MoraleTested':
        this.morale.add(data.passed ? 'passed' : 'failed');
        this.rolled(data.unitId, [data.roll], data.rerolled);
        return;
      case 'RallyRolled':
        this.rolled(data.unitId, [data.roll]);
        return;
      case 'SpellCast':
        if (data.success) this.spellsCast.add(data.spellId);
        this.rolled(data.unitId, [data.roll]);
        return;
      case 'UnitRouted':
        this.morale.add('routed');
        return;
      case 'ObjectiveSeized':
        this.objectivesSeized.add(data.teamId);
        return;
      default:
        return;
    }
  }

  report(state: WargameState): BattleStatistics {
    const held = new Amounts();
    for (const { teamId } of state.objectives) if (teamId !== null) held.add(teamId);
    return {
      combatants: state.units.map((unit) => {
        const { dealt, taken, kills, dice } = this.of(unit.id);
        const { id, teamId, name } = unit;
        return {
          id,
          teamId,
          name,
          survived: isInGame(unit),
          damageDealt: dealt.report(),
          damageTaken: taken.report(),
          kills,
          dice: dice.report(),
        };
      }),
      totals: {
        objectivesHeld: held.report(),
        objectivesSeized: this.objectivesSeized.report(),
        spellsCast: this.spellsCast.report(),
        morale: this.morale.report(),
      },
    };
  }

  private wounded({ unitId, attackerId, cause, source, taken, models }: EventData<'WoundsAllocated'>): void {
    for (const { ignoreRolls } of models) for (const { rolls } of ignoreRolls) this.rolled(unitId, rolls);
    if (taken === 0) return;
    this.of(unitId).taken.add(taken, cause, source);
    if (attackerId !== undefined) this.of(attackerId).dealt.add(taken, cause, source);
  }

  private rolled(unitId: string, rolls: readonly number[], rerolled: readonly number[] = []): void {
    const { dice } = this.of(unitId);
    for (const face of rolls) dice.add(6, face);
    for (const face of rerolled) dice.add(6, face);
  }

  private of(unitId: string): UnitTally {
    let tally = this.units.get(unitId);
    if (!tally) this.units.set(unitId, (tally = new UnitTally()));
    return tally;
  }
}
