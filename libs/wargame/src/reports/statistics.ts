import { Amounts, DamageTally, DiceTally } from '@skald/engine/rules';
import type { BattleStatistics, DieListener, StatisticsTally } from '@skald/engine/rules';
import { countAtLeast } from '../attacks/dice-test';
import type { EventData, WargameEvent } from '../battle/events';
import { isInGame } from '../battle/state';
import type { WargameState } from '../battle/state';
import { cached } from '../cached';
import { diceIn } from './dice';
import { unitNames } from './names';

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

  record(event: WargameEvent): void {
    diceIn(event, this.recordDie);
    const { type, data } = event;
    switch (type) {
      case 'WoundsAllocated':
        this.wounded(data);
        return;
      case 'ModelKilled':
        if (data.attackerId !== undefined) this.of(data.attackerId).kills += 1;
        return;
      case 'MoraleTested':
        this.morale.add(data.passed ? 'passed' : 'failed');
        return;
      case 'MoraleFailed':
        this.morale.add('failed');
        return;
      case 'NerveRolled':
        if (data.kind === 'second-chance' && countAtLeast(data.rolls, data.needed) > 0) {
          this.overturnFailure();
        }
        return;
      case 'SpellCast':
        if (data.success) this.spellsCast.add(data.spellId);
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
    const labels = unitNames(state);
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
          label: labels.get(id) ?? name,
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
        morale: Object.fromEntries(Object.entries(this.morale.report()).filter(([, tests]) => tests > 0)),
      },
    };
  }

  private overturnFailure(): void {
    this.morale.add('failed', -1);
    this.morale.add('passed');
  }

  private wounded({ unitId, attackerId, cause, source, taken }: EventData<'WoundsAllocated'>): void {
    if (taken === 0) return;
    this.of(unitId).taken.add(taken, cause, source);
    if (attackerId !== undefined) this.of(attackerId).dealt.add(taken, cause, source);
  }

  private readonly recordDie: DieListener = (sides, face, unitId) => {
    if (unitId !== undefined) this.of(unitId).dice.add(sides, face);
  };

  private of(unitId: string): UnitTally {
    return cached(this.units, unitId, () => new UnitTally());
  }
}
