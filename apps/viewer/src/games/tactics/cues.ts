import type { BattleEvent } from '@skald/client';
import type { Cue } from '../../board/cues';
import { signed } from '../../shell/wording';
import { lifecycleCuesOf, say } from '../lifecycle-cues';
import type { NameOf } from '../names';
import { centreOf } from './cells';
import { ZONE_COLORS } from './ground';

const MANNERS = { leap: 'leap', push: 'forced', pull: 'forced', 'step-back': 'walk' } as const;

export function cuesOf(event: BattleEvent<'tactics'>, nameOf: NameOf): Cue[] {
  const { type, data } = event;
  const pulse = (id: string, color: string): Cue => ({ kind: 'pulse', id, color });
  switch (type) {
    case 'CombatantSpawned':
      return [{ kind: 'enter', id: data.combatant.id }];
    case 'CombatantSighted':
      // With `by`, it is the whole truth telling who sees whom, and the piece was there all along.
      return data.by ? [] : [{ kind: 'enter', id: data.combatant.id }];
    case 'CombatantMoved': {
      const manner = data.manner ? MANNERS[data.manner] : 'walk';
      const steps = manner === 'leap' ? 4 : data.path.length;
      return [{ kind: 'move', id: data.actorId, path: data.path.map(centreOf), steps, manner }];
    }
    case 'AbilityUsed': {
      const { actorId: id, position, targetId = id } = data;
      const color = 'var(--magic)';
      return [
        say(id, nameOf('abilities', data.abilityId), color),
        position
          ? { kind: 'strike', id, target: centreOf(position), color, isRanged: true }
          : pulse(targetId, color),
      ];
    }
    case 'ItemUsed':
      return [say(data.actorId, nameOf('items', data.itemId))];
    case 'AttackRolled':
      return [
        { kind: 'strike', id: data.actorId, target: data.targetId, color: 'var(--blow)' },
        ...(data.hit ? [] : [say(data.targetId, 'Miss')]),
        ...(data.hit && data.critical ? [say(data.targetId, 'Critical!', 'var(--gold)')] : []),
      ];
    case 'DamageDealt':
      return data.amount > 0
        ? [{ kind: 'hurt', id: data.targetId, amount: data.amount }]
        : [say(data.targetId, data.absorbed ? 'Absorbed' : 'No harm', 'var(--ward)')];
    case 'Healed':
      return [say(data.targetId, signed(data.amount), 'var(--help)'), pulse(data.targetId, 'var(--help)')];
    case 'ShieldGained':
      return [pulse(data.targetId, 'var(--ward)')];
    case 'CombatantDefended':
      return [say(data.actorId, 'Defends', 'var(--ward)')];
    case 'StatusApplied':
      return data.fresh ? [say(data.targetId, nameOf('statuses', data.statusId), 'var(--magic)')] : [];
    case 'CombatantDefeated':
      return [{ kind: 'fall', id: data.combatantId }];
    case 'CombatantFled':
      return [say(data.combatantId, 'Flees')];
    case 'CombatantRevived':
      return [{ kind: 'enter', id: data.targetId }, pulse(data.targetId, 'var(--help)')];
    case 'CombatantTransformed':
      return [{ kind: 'enter', id: data.combatantId }, pulse(data.combatantId, 'var(--magic)')];
    case 'ComboStarted':
    case 'ComboProgressed':
      return [say(data.actorId, `Combo ${data.step}/${data.totalSteps}`, 'var(--gold)')];
    case 'ComboCompleted':
      return [
        { kind: 'announce', title: nameOf('combos', data.comboId), detail: 'Combo', color: 'var(--gold)' },
        pulse(data.actorId, 'var(--gold)'),
      ];
    case 'ZoneCreated': {
      const color = ZONE_COLORS[data.effectType];
      return [
        { kind: 'announce', title: nameOf('zones', data.zoneId), detail: 'Zone', color },
        { kind: 'spread', from: data.center, squares: data.cells, color },
      ];
    }
    case 'ObjectiveMet':
      return [{ kind: 'announce', title: 'Objective met', detail: data.teamId, color: 'var(--help)' }];
    case 'ObjectiveFailed':
      return [{ kind: 'announce', title: 'Objective failed', detail: data.teamId, color: 'var(--harm)' }];
    default:
      return lifecycleCuesOf(event);
  }
}
