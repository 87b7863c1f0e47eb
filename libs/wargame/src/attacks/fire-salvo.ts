import type { Unit } from '../battle/state';
import { totalOnFace } from '../rules/conditions';
import { noteOf, notesOf } from '../rules/rule-notes';
import type { RuleNote } from '../rules/rule-notes';
import type { Play } from '../types';
import type { Attack, Salvo } from './attack';
import { rollToDefend, unblocked } from './defense-rolls';
import type { Wounds } from './defense-rolls';
import { addHits, countTriggered, rollToHit } from './hit-rolls';
import type { Hits } from './hit-rolls';
import { singleWounds, takeWounds } from './take-wounds';
import type { Toll } from './take-wounds';
import type { Volley } from './volley';

export interface Sides {
  readonly attacker: Unit;
  readonly target: Unit;
}

/** One salvo of an attack, about to be rolled. */
export interface Firing extends Sides {
  readonly attack: Attack;
  readonly salvo: Salvo;
  readonly volley: Volley;
}

/** How far a salvo got. */
export interface Fired {
  readonly firing: Firing;
  readonly hits: number;
  /** Sent to the target, before it ignored any. */
  readonly wounds: number;
  readonly backfires: number;
  readonly toll: Toll;
}

/** What one roll to hit, and the defense against it, came to. */
interface Wave {
  readonly rolls: readonly number[];
  readonly hits: Hits;
  readonly wounds: Wounds;
  readonly defenseRolls: readonly number[];
}

/** Steps 2 to 9. The attacks that the first dice earn are rolled before any wound lands. */
export function fireSalvo(play: Play, firing: Firing): Fired {
  const { salvo, volley } = firing;
  const first = rollWave(play, firing, salvo.attacks, [
    ...notesOf(salvo.armament.sideRoll),
    ...salvo.extraAttacks.map((effect) => noteOf(effect, effect.value * salvo.copies)),
    ...salvo.cancelled.map(({ by, dice }) => noteOf(by, dice)),
  ]);
  const earnedBy: RuleNote[] = [];
  const earned =
    countTriggered(volley.attacksOnHit, first.hits.faces, earnedBy) +
    countTriggered(volley.attacksOnDefense, first.defenseRolls, earnedBy);
  return land(play, firing, earned > 0 ? [first, rollWave(play, firing, earned, earnedBy)] : [first]);
}

/** Steps 4 to 9, for hits that needed no roll. They earn no attacks. */
export function landHits(play: Play, firing: Firing, hits: Hits): Fired {
  return land(play, firing, [{ rolls: [], hits, ...defend(play, firing, hits) }]);
}

function rollWave(play: Play, firing: Firing, attacks: number, rules: RuleNote[]): Wave {
  const { attacker, target, salvo, volley } = firing;
  const { needed, rolls, rerolled } = rollToHit(play.dice, volley, attacks, rules);
  const faces = rolls.filter((face) => face >= needed);
  const hits = addHits(volley, salvo.view, faces, rules);
  const wounds = volley.defense ? undefined : unblocked(volley, hits, rules);
  play.emit({
    type: 'HitsRolled',
    data: {
      unitId: attacker.id,
      targetId: target.id,
      weapon: salvo.armament.weapon.name,
      attacks,
      quality: volley.hit.value,
      modifiers: volley.hit.modifiers,
      needed,
      rolls,
      rerolled,
      hits: hits.total,
      rules,
    },
  });
  return { rolls, hits, ...(wounds ? { wounds, defenseRolls: [] } : defend(play, firing, hits)) };
}

function defend(
  play: Play,
  { attacker, target, salvo, volley }: Firing,
  hits: Hits,
): Pick<Wave, 'wounds' | 'defenseRolls'> {
  if (hits.total === 0 || !volley.defense) return { wounds: singleWounds(0), defenseRolls: [] };
  const { record, wounds } = rollToDefend(play.dice, volley, volley.defense, hits);
  const weapon = salvo.armament.weapon.name;
  play.emit({
    type: 'DefenseRolled',
    data: { unitId: target.id, attackerId: attacker.id, weapon, ...record },
  });
  const defenseRolls = volley.attacksOnDefense.length > 0 ? record.groups.flatMap(({ rolls }) => rolls) : [];
  return { wounds, defenseRolls };
}

function land(play: Play, firing: Firing, waves: readonly Wave[]): Fired {
  const { attacker, target, attack, salvo, volley } = firing;
  const { phase } = attack.situation;
  let [hits, bundles, singles, backfires] = [0, 0, 0, 0];
  for (const wave of waves) {
    hits += wave.hits.total;
    bundles += wave.wounds.bundles;
    singles += wave.wounds.singles;
    if (volley.backfires.length > 0) {
      for (const face of wave.rolls) backfires += totalOnFace(volley.backfires, face);
    }
  }
  const toll = takeWounds(play, target, attack.target.sheet, {
    wounds: { bundles, bundleSize: volley.bundle?.value ?? 1, singles },
    cause: phase,
    source: salvo.armament.weapon.name,
    attackerId: attacker.id,
    phase,
    bypasses: volley.bypasses,
    aim: salvo.aim,
  });
  return { firing, hits, wounds: bundles + singles, backfires, toll };
}
