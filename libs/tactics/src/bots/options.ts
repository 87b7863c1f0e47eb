import { Refusal } from '@skald/engine/rules';
import type { AbilityDefinition, Action } from '../abilities/definition';
import type { ActionCommand } from '../abilities/plan';
import { plainAttackOf, readyAbility } from '../abilities/repertoire';
import type { Mark } from '../abilities/targeting';
import type { Combatant } from '../battle/state';
import { directionSchema, directionTo } from '../grid/shapes';
import type { Direction } from '../grid/shapes';
import { worthOf } from './appraisal';
import type { Option } from './option';
import type { Situation } from './situation';

/** The plain attack, and every ready ability and item, aimed at each combatant near enough to matter. */
export function optionsOf(situation: Situation): Option[] {
  const { content, actor } = situation;
  const actorId = actor.id;
  const attack = plainAttackOf(content, actor);
  const options = subjectsOf(situation, attack).map((subject) =>
    appraised(situation, attack, subject, { type: 'attack', actorId, targetId: subject.id }),
  );
  for (const abilityId of actor.abilityIds) {
    const ability = readyAbility(situation, actor, abilityId);
    if (ability instanceof Refusal) continue;
    for (const subject of subjectsOf(situation, ability)) {
      options.push(abilityOption(situation, ability, subject));
    }
  }
  for (const { itemId } of actor.items) {
    const use = content.items.find(itemId)?.use;
    if (!use) continue;
    for (const subject of subjectsOf(situation, use)) {
      options.push(
        appraised(situation, use, subject, { type: 'use-item', actorId, itemId, targetId: subject.id }),
      );
    }
  }
  return options;
}

function subjectsOf(situation: Situation, { target, range }: Action): Combatant[] {
  if (target === 'self') return [situation.actor];
  const enemies = target === 'ally' ? [] : situation.within(situation.enemies, range);
  if (target === 'enemy') return enemies;
  const allies = situation.within(situation.allies, range);
  // An area is weighed by all who stand in it, so in a crowd a few centres tell as much as all of them.
  return target === 'ally' ? allies : [...enemies.slice(0, 6), ...allies.slice(0, 6)];
}

function abilityOption(situation: Situation, ability: AbilityDefinition, subject: Combatant): Option {
  const aim = ability.target === 'cell' ? { position: subject.position } : { targetId: subject.id };
  const command = {
    type: 'use-ability',
    actorId: situation.actor.id,
    abilityId: ability.id,
    ...aim,
  } as const;
  if (!isDirectional(situation, ability)) return appraised(situation, ability, subject, command);
  return directionSchema.options
    .map((direction) => appraised(situation, ability, subject, { ...command, direction }, direction))
    .reduce((best, option) => (option.worth > best.worth ? option : best));
}

function isDirectional({ content }: Situation, { area, effects }: Action): boolean {
  const shapes = effects.map((effect) =>
    effect.type === 'create-zone' ? content.zones.get(effect.zoneId).shape : undefined,
  );
  return [area?.shape, ...shapes].some((shape) => shape === 'Line' || shape === 'Cone');
}

function appraised(
  situation: Situation,
  action: Action,
  subject: Combatant,
  command: ActionCommand,
  direction?: Direction,
): Option {
  const { actor } = situation;
  const mark: Mark = { target: action.target === 'cell' ? undefined : subject, center: subject.position };
  const worth = worthOf(
    situation,
    actor,
    action,
    mark,
    direction ?? directionTo(actor.position, subject.position),
  );
  return { command, action, subject, worth };
}

export function byWorth(a: Option, b: Option): number {
  return b.worth - a.worth;
}
