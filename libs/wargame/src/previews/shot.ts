import { Refusal } from '@skald/engine/rules';
import type { Engagement } from '../attacks/situation';
import { rangeOf } from '../attacks/weapon-choice';
import { coverOf } from '../shooting/line-of-fire';
import { judgeShots } from '../shooting/shoot';
import type { Shot } from '../shooting/shoot';
import { distanceBetween } from '../table/geometry';
import type { Battle } from '../types';
import { fighterOf } from '../units/fighter';

export interface ShotPreview {
  readonly targetId: string;
  readonly distance: number;
  readonly cover: Engagement['cover'];
  readonly firing: readonly { readonly name: string; readonly range: number; readonly attacks: number }[];
  /** Why each of its other ranged weapons cannot fire. */
  readonly silent: readonly Refusal[];
}

export function previewShot(battle: Battle, { attacker, target, attack }: Shot): ShotPreview {
  const { state, content } = battle;
  const firing = new Map<string, ShotPreview['firing'][number]>();
  // The copies of a weapon are apart where their carriers' rules differ.
  for (const { armament, attacks } of attack.salvos) {
    const [{ name }, range] = [armament.weapon, rangeOf(armament, attack.target)];
    const key = `${range} ${name}`;
    firing.set(key, { name, range, attacks: attacks + (firing.get(key)?.attacks ?? 0) });
  }
  const others = fighterOf(state, content, attacker, target)
    .sheet.armaments.filter(({ id, weapon }) => id !== undefined && weapon.range)
    .map(({ weapon }) => weapon.name)
    .filter((name) => !attack.salvos.some(({ armament }) => armament.weapon.name === name));
  return {
    targetId: target.id,
    distance: distanceBetween(attacker.position, target.position),
    cover: coverOf(battle, attacker, attacker.position, target),
    firing: [...firing.values()],
    silent: [...new Set(others)].flatMap((name) => {
      const alone = judgeShots(battle, {
        type: 'shoot',
        unitId: attacker.id,
        targetId: target.id,
        weapons: [name],
      });
      if (!(alone instanceof Refusal)) return [];
      return alone.code === 'no-line-of-sight'
        ? new Refusal(alone.code, `${name} needs sight, and ${alone.detail}`)
        : alone;
    }),
  };
}
