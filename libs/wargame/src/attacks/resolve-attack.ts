import type { EventData } from '../battle/events';
import { entryAt } from '../entry-at';
import { noteOf } from '../rules/rule-notes';
import type { RuleNote } from '../rules/rule-notes';
import type { Effect } from '../rules/traits';
import type { Play } from '../types';
import { fighterOf } from '../units/fighter';
import { spendGifts } from '../units/gifts';
import { dueModel, guardOf } from './allocation';
import { askersOfRoll, withRoll } from './attack';
import type { Attack, Salvo } from './attack';
import { rollDice } from './dice-test';
import { fireSalvo, landHits } from './fire-salvo';
import type { Fired, Sides } from './fire-salvo';
import { addHits, automaticFaces } from './hit-rolls';
import { planInfliction } from './infliction';
import type { Infliction } from './infliction';
import { NO_TOLL, singleWounds, takeWounds } from './take-wounds';
import type { Toll } from './take-wounds';
import { volleyOf } from './volley-cache';
import { isSpentByUse, rangeRules } from './weapon-choice';

export type AttackKind = EventData<'AttackDeclared'>['kind'];

export interface Resolved extends Toll {
  /** The one die for the whole attack, if a rule asked for it. */
  readonly attackRoll?: number | undefined;
}

/** Steps 1 to 9 and the deaths, one weapon at a time. Morale is the caller's. */
export function resolveAttack(play: Play, sides: Sides, planned: Attack, kind: AttackKind): Resolved {
  const { attacker, target } = sides;
  if (planned.salvos.length === 0) return NO_TOLL;
  const needsRoll = planned.situation.attackRoll === undefined && askersOfRoll(planned).length > 0;
  const roll = needsRoll ? play.dice.roll(6) : undefined;
  const attack = roll === undefined ? planned : withRoll(planned, roll);
  const declared = attack.salvos.flatMap((salvo) => rulesOfDeclaring(attack, salvo, kind));
  play.emit({ type: 'AttackDeclared', data: declarationOf(sides, attack, kind, declared, roll) });

  const fired: Fired[] = [];
  for (const salvo of attack.salvos) {
    if (dueModel(attack.target.sheet, target.models, salvo.aim) === undefined) continue;
    fired.push(
      fireSalvo(play, { attacker, target, attack, salvo, volley: volleyOf(attack, salvo, target.models) }),
    );
  }
  backfire(play, sides, fired);
  const used = (): (Effect | undefined)[] => [
    ...declared.filter(({ affects }) => affects !== 'enemy'),
    ...fired.flatMap(({ firing: { salvo, volley } }) => [
      salvo.armament.sideRoll,
      ...salvo.extraAttacks,
      ...volley.effects.filter(({ affects }) => affects === 'weapon'),
    ]),
  ];
  const met = (): Effect[] => [
    ...declared.filter(({ affects }) => affects === 'enemy'),
    ...fired.flatMap(defensesMet),
  ];
  const { phase } = attack.situation;
  spendGifts(play, attacker, used, 'pendingRules', phase);
  spendGifts(play, target, used, 'marks', phase);
  spendGifts(play, target, met, 'pendingRules', phase);
  return {
    taken: fired.reduce((total, { toll }) => total + toll.taken, 0),
    killed: fired.flatMap(({ toll }) => toll.killed),
    attackRoll: roll,
  };
}

/** Steps 3 to 9 and the deaths, for hits that land without a roll. */
export function inflictHits(play: Play, { attacker, target }: Sides, infliction: Infliction): Toll {
  const attack = planInfliction(fighterOf(play.state, play.content, target), infliction);
  const salvo = entryAt(attack.salvos, 0);
  const volley = volleyOf(attack, salvo);
  const rules: RuleNote[] = [];
  const rolls = infliction.rollsFaces ? rollDice(play.dice, infliction.hits) : undefined;
  const hits = addHits(volley, salvo.view, rolls ?? automaticFaces(infliction.hits), rules);
  const source = infliction.source.weapon.name;
  play.emit({
    type: 'HitsInflicted',
    data: {
      unitId: attacker.id,
      targetId: target.id,
      source,
      hits: hits.total,
      ...(rolls && { rolls }),
      rules,
    },
  });
  const fired = landHits(play, { attacker, target, attack, salvo, volley }, hits);
  const met = (): Effect[] => defensesMet(fired).filter(({ step }) => step !== 'hit');
  spendGifts(play, target, met, 'pendingRules', infliction.phase);
  return fired.toll;
}

/** The wounds that the attacker's own dice deal it, once the whole attack is over. */
function backfire(play: Play, { attacker }: Sides, fired: readonly Fired[]): void {
  const first = fired.find(({ backfires }) => backfires > 0)?.firing;
  if (!first) return;
  takeWounds(play, attacker, fighterOf(play.state, play.content, attacker).sheet, {
    wounds: singleWounds(fired.reduce((total, { backfires }) => total + backfires, 0)),
    cause: 'rule',
    source: entryAt(first.volley.backfires, 0).rule,
    phase: first.attack.situation.phase,
  });
}

/** The target's effects at the steps that a salvo got as far as. */
function defensesMet({ firing: { attack, salvo, volley }, hits, wounds }: Fired): Effect[] {
  return [
    ...salvo.cancelled.map(({ by }) => by),
    ...volley.effects.filter(({ affects, step }) => affects !== 'weapon' && (step === 'hit' || hits > 0)),
    ...(wounds > 0
      ? volley.guard.in(attack.situation.phase).filter(({ kind }) => kind === 'ignore-wounds')
      : []),
  ];
}

/** The effects of either side that settle whether, when and at what a weapon attacks. */
function rulesOfDeclaring(
  { situation: { phase }, target }: Attack,
  { armament, aim }: Salvo,
  kind: AttackKind,
): Effect[] {
  const { traits } = armament;
  return [
    kind === 'strike-first' ? traits.best(phase, 'strike-first') : undefined,
    traits.best(phase, 'once-a-game'),
    traits.best(phase, 'needs-pair'),
    aim?.by,
    traits.best(phase, 'in-passing'),
    ...(kind === 'shoot'
      ? [traits.best(phase, 'ignore-sight'), ...rangeRules(armament, guardOf(target.sheet, target.models))]
      : []),
  ].filter((effect) => effect !== undefined);
}

function declarationOf(
  { attacker, target }: Sides,
  { salvos, situation }: Attack,
  kind: AttackKind,
  effects: readonly Effect[],
  roll: number | undefined,
): EventData<'AttackDeclared'> {
  const { phase, choice, fatigued } = situation;
  const aim = salvos.find((salvo) => salvo.aim)?.aim;
  const spent = salvos.flatMap(({ armament }) => (isSpentByUse(armament, phase) ? (armament.id ?? []) : []));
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
    ...(fatigued && { fatigued }),
    ...(roll !== undefined && { roll }),
    rules: effects
      .filter((effect, index) => effects.findIndex(({ rule }) => rule === effect.rule) === index)
      .map((effect) => noteOf(effect)),
  };
}
