import type { EventData } from '../battle/events';
import type { Unit } from '../battle/state';
import { entryAt } from '../entry-at';
import { noteOf, notesOf } from '../rules/rule-notes';
import type { RuleNote } from '../rules/rule-notes';
import type { Traits } from '../rules/traits';
import type { Play } from '../types';
import { fighterOf } from '../units/fighter';
import type { Armament, ModelKind } from '../units/unit-sheet';
import { dueModel } from './allocation';
import { planAttack, volleyOf } from './attack';
import type { Attack, Salvo } from './attack';
import { rollToDefend } from './defense-rolls';
import { addHits, automaticFaces, rollToHit } from './hit-rolls';
import type { Hits } from './hit-rolls';
import { takeWounds } from './take-wounds';
import type { Toll } from './take-wounds';
import type { Situation, Volley } from './volley';
import { isSpentByUse } from './weapon-choice';

export interface Sides {
  readonly attacker: Unit;
  readonly target: Unit;
}

const NO_TOLL: Toll = { taken: 0, killed: [] };

/** Steps 1 to 9 and the deaths, one weapon at a time. Morale is the caller's. */
export function resolveAttack(
  play: Play,
  sides: Sides,
  attack: Attack,
  kind: EventData<'AttackDeclared'>['kind'],
): Toll {
  const { attacker, target } = sides;
  if (attack.salvos.length === 0) return NO_TOLL;
  play.emit({ type: 'AttackDeclared', data: declarationOf(sides, attack, kind) });

  let taken = 0;
  const killed: ModelKind[] = [];
  for (const salvo of attack.salvos) {
    if (dueModel(attack.target.sheet, target.models, salvo.aim) === undefined) continue;
    const volley = volleyOf(attack, salvo, target.models);
    const rules = salvo.extraAttacks.map((effect) => noteOf(effect, effect.value * salvo.copies));
    const { needed, rolls, rerolled } = rollToHit(play.dice, volley, salvo.attacks, rules);
    const hits = addHits(
      volley,
      salvo.view,
      rolls.filter((face) => face >= needed),
      rules,
    );
    play.emit({
      type: 'HitsRolled',
      data: {
        unitId: attacker.id,
        targetId: target.id,
        weapon: salvo.armament.weapon.name,
        attacks: salvo.attacks,
        quality: volley.hit.value,
        modifiers: volley.hit.modifiers,
        needed,
        rolls,
        rerolled,
        hits: hits.total,
        rules,
      },
    });
    const toll = landHits(play, sides, attack, salvo, volley, hits);
    taken += toll.taken;
    killed.push(...toll.killed);
  }
  return { taken, killed };
}

/** A source of hits that takes no roll to hit: one "attack" for each hit. */
export function hitSource(name: string, traits: Traits): Armament {
  return { id: undefined, weapon: { name, attacks: 1 }, quality: 6, traits, ownTraits: traits, carriers: [] };
}

export interface Infliction {
  readonly source: Armament;
  readonly hits: number;
  readonly phase: 'spell' | 'melee';
  readonly distance: number | undefined;
}

export function inflictedSituation(
  phase: Infliction['phase'],
  distance: number | undefined,
  target: Unit,
): Situation {
  return {
    phase,
    distance,
    charging: false,
    cover: false,
    attackerShaken: false,
    defenderShaken: target.shaken,
    choice: undefined,
  };
}

/** Steps 3 to 9 and the deaths, for hits that land without a roll. */
export function inflictHits(
  play: Play,
  sides: Sides,
  { source, hits: count, phase, distance }: Infliction,
): Toll {
  const { attacker, target } = sides;
  const attack = planAttack(
    play.content.rulebook,
    [{ armament: source, copies: count }],
    fighterOf(play.state, play.content, target),
    inflictedSituation(phase, distance, target),
  );
  const salvo = entryAt(attack.salvos, 0);
  const volley = volleyOf(attack, salvo);
  const rules: RuleNote[] = [];
  const hits = addHits(volley, salvo.view, automaticFaces(count), rules);
  play.emit({
    type: 'HitsInflicted',
    data: { unitId: attacker.id, targetId: target.id, source: source.weapon.name, hits: hits.total, rules },
  });
  return landHits(play, sides, attack, salvo, volley, hits);
}

function landHits(play: Play, sides: Sides, attack: Attack, salvo: Salvo, volley: Volley, hits: Hits): Toll {
  if (hits.total === 0) return NO_TOLL;
  const { phase } = attack.situation;
  const weapon = salvo.armament.weapon.name;
  const attackerId = sides.attacker.id;
  const { record, wounds } = rollToDefend(play.dice, volley, hits);
  play.emit({ type: 'DefenseRolled', data: { unitId: sides.target.id, attackerId, weapon, ...record } });
  return takeWounds(play, sides.target, attack.target.sheet, {
    wounds,
    cause: phase,
    source: weapon,
    attackerId,
    phase,
    bypasses: volley.bypasses,
    aim: salvo.aim,
  });
}

function declarationOf(
  { attacker, target }: Sides,
  { salvos, situation }: Attack,
  kind: EventData<'AttackDeclared'>['kind'],
): EventData<'AttackDeclared'> {
  const { phase, choice } = situation;
  const aim = salvos.find((salvo) => salvo.aim)?.aim;
  const spent = salvos.flatMap(({ armament }) =>
    isSpentByUse(armament, situation) ? (armament.id ?? []) : [],
  );
  const notes = salvos.flatMap(({ armament: { traits }, aim: own }) =>
    notesOf(
      kind === 'strike-first' ? traits.best(phase, 'strike-first') : undefined,
      traits.best(phase, 'once-a-game'),
      traits.best(phase, 'needs-pair'),
      own?.by,
    ),
  );
  return {
    unitId: attacker.id,
    targetId: target.id,
    kind,
    weapons: salvos.map(({ armament }) => armament.weapon.name),
    spentWeapons: spent.filter((id, index) => spent.indexOf(id) === index),
    distance: Math.round((situation.distance ?? 0) * 100) / 100,
    cover: situation.cover,
    ...(aim && { modelId: entryAt(target.models, aim.model).id }),
    ...(choice && { versatile: choice }),
    rules: notes.filter((note, index) => notes.findIndex(({ rule }) => rule === note.rule) === index),
  };
}
