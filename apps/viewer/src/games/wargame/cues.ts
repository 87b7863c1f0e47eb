import type { BattleEvent } from '@skald/client';
import type { Cue } from '../../board/cues';
import { signed } from '../../shell/wording';
import { lifecycleCuesOf, say } from '../lifecycle-cues';

const INCHES_A_STEP = 2;
const MAGIC = 'var(--magic)';

export function cuesOf(event: BattleEvent<'wargame'>): Cue[] {
  const { type, data } = event;
  const bolt = (id: string, target: string): Cue =>
    id === target
      ? { kind: 'pulse', id, color: MAGIC }
      : { kind: 'strike', id, target, color: MAGIC, isRanged: true };
  switch (type) {
    case 'UnitDeployed':
    case 'UnitDisembarked':
      return [{ kind: 'enter', id: data.unitId }];
    case 'UnitEmbarked':
      return [{ kind: 'pulse', id: data.transportId, color: 'var(--gold)' }];
    case 'UnitMoved': {
      const { unitId: id, path, mode, distance } = data;
      if (path.length === 0) return [];
      const manner = mode === 'compelled' ? 'forced' : mode === 'placed' ? 'leap' : 'walk';
      return [{ kind: 'move', id, path, steps: distance / INCHES_A_STEP, manner }];
    }
    case 'AttackDeclared': {
      const { unitId: id, targetId: target, kind } = data;
      const isRanged = kind === 'shoot' || kind === 'in-passing';
      return [{ kind: 'strike', id, target, color: 'var(--blow)', isRanged }];
    }
    case 'HitsRolled':
      return data.hits === 0 ? [say(data.targetId, 'Miss')] : [];
    case 'DefenseRolled':
      return data.wounds === 0 ? [say(data.unitId, 'Blocked', 'var(--ward)')] : [];
    case 'WoundsAllocated':
      return data.taken > 0 ? [{ kind: 'hurt', id: data.unitId, amount: data.taken }] : [];
    case 'WoundsHealed':
      return [say(data.unitId, signed(data.healed), 'var(--help)')];
    case 'SpellCast':
      return data.success
        ? [
            { kind: 'announce', title: data.name, detail: 'Spell', color: MAGIC },
            ...[data.targetId, ...(data.moreTargetIds ?? [])].map((id) => bolt(data.unitId, id)),
          ]
        : [say(data.unitId, `${data.name} fails`)];
    case 'PowerUsed':
      return [say(data.unitId, data.rule, MAGIC), bolt(data.unitId, data.targetId ?? data.unitId)];
    case 'UnitShaken':
      return [say(data.unitId, 'Shaken', 'var(--harm)')];
    case 'UnitRallied':
      return [say(data.unitId, 'Rallies', 'var(--help)')];
    case 'UnitDestroyed':
      return [{ kind: 'fall', id: data.unitId }];
    case 'UnitRouted':
      return [{ kind: 'fall', id: data.unitId }, say(data.unitId, 'Routed', 'var(--harm)')];
    case 'ObjectiveSeized':
      return [
        {
          kind: 'announce',
          title: data.objectiveId,
          detail: `Seized by ${data.teamId}`,
          color: 'var(--gold)',
        },
      ];
    default:
      return lifecycleCuesOf(event);
  }
}
