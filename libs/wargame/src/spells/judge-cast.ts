import { plural, Refusal, suggestName } from '@skald/engine/rules';
import { namedModel } from '../attacks/declare';
import type { CommandOf } from '../battle/commands';
import { exposedUnit, targetUnit } from '../battle/eligible-units';
import { opponentOf, teamById } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { WARGAME_LIMITS } from '../limits';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import type { Effect } from '../rules/traits';
import { reachObstacle } from '../shooting/line-of-fire';
import type { Battle } from '../types';
import { fighterOf } from '../units/fighter';
import { hasGift } from '../units/gifts';
import type { Tenure } from '../units/gifts';
import { nextCasting, onlookers, relaysOf, stakesOf, tokensOf } from './casters';
import type { Stake } from './casters';
import { giftOf, sideOf } from './spell';
import type { Spell } from './spell';
import { spellsOf } from './spellbook';

/** A spell that the rules let a unit try. */
export interface Casting {
  readonly caster: DeployedUnit;
  readonly casterRule: Effect;
  readonly spell: Spell;
  readonly cost: number;
  readonly targets: readonly DeployedUnit[];
  /** Of the first target. */
  readonly model: number | undefined;
  readonly source: Source;
  readonly boosts: readonly Stake[];
  readonly resists: readonly Stake[];
}

/** The unit that a spell is measured from: the caster, or a friend with a rule for it. */
export interface Source {
  readonly unit: DeployedUnit;
  readonly rule?: Effect;
}

export function judgeCasting(battle: Battle, command: CommandOf<'cast'>): Casting | Refusal {
  const { state, content } = battle;
  const { unitId, spellId, boost = 0 } = command;
  const caster = exposedUnit(state, unitId);
  if (caster instanceof Refusal) return caster;
  const casterRule = nextCasting(battle, caster);
  if (!casterRule) {
    const cause =
      caster.spellsCast > 0
        ? `has tried its ${plural(caster.spellsCast, 'spell')} this round`
        : 'casts no spells';
    return refuse('cannot-cast', `${unitId} ${cause}`);
  }
  const spells = spellsOf(teamById(state, caster.teamId), content);
  const spell = spells.find(({ id }) => id === spellId.toLowerCase());
  if (!spell) {
    const ids = spells.map(({ id }) => id);
    return refuse('unknown-spell', `the army has no spell "${spellId}"${suggestName(spellId, ids)}`);
  }
  const unpaid = paymentObstacle(battle, caster, casterRule, spell);
  if (unpaid) return unpaid();
  const targets = judgeTargets(battle, caster, spell, [command.targetId, ...(command.moreTargetIds ?? [])]);
  if (targets instanceof Refusal) return targets;
  const source = sourceOf(battle, sourcesOf(battle, caster), spell, targets);
  if (typeof source === 'function') return source();
  const model = targets[0] && namedModel(fighterOf(state, content, targets[0]), command.modelId);
  if (model instanceof Refusal) return model;

  const cost = costOf(casterRule, spell);
  const boosts = stakesOf(
    onlookers(battle, caster, caster.teamId),
    boost,
    (unit) => unit.tokens - (unit === caster ? cost : 0),
  );
  const raised = tokensOf(boosts);
  if (raised < boost) {
    return refuse(
      'cannot-cast',
      `${unitId} and its friends in reach have ${plural(raised, 'token')} to boost with, not ${boost}`,
    );
  }
  // No more is spent against it than can raise the face that it needs.
  const room = Math.min(
    WARGAME_LIMITS.tokensOnRoll,
    Math.max(0, 6 - casterRule.needs + boost + (source.rule?.value ?? 0)),
  );
  const resists = stakesOf(
    onlookers(battle, caster, opponentOf(state, caster.teamId)),
    room,
    ({ tokens, orders }) => Math.min(tokens, orders.resist),
  );
  return { caster, casterRule, spell, cost, targets, model, source, boosts, resists };
}

export function paymentObstacle(
  { state }: Battle,
  caster: Unit,
  casterRule: Effect,
  spell: Spell,
): Obstacle | undefined {
  const cost = costOf(casterRule, spell);
  if (cost > 0 && state.activation?.spells.includes(spell.id)) {
    return () => refuse('cannot-cast', `${caster.id} has tried ${spell.name} in this activation`);
  }
  if (cost <= caster.tokens) return undefined;
  return () =>
    refuse(
      'cannot-cast',
      `${spell.name} costs ${plural(cost, 'token')}, and ${caster.id} has ${caster.tokens}`,
    );
}

/** The best first, and the caster last. */
export function sourcesOf(battle: Battle, caster: DeployedUnit): Source[] {
  return [...relaysOf(battle, caster), { unit: caster }];
}

/** The first source from which the spell can affect all of the targets, or else why the last cannot. */
export function sourceOf(
  battle: Battle,
  sources: readonly Source[],
  spell: Spell,
  targets: readonly DeployedUnit[],
): Source | Obstacle {
  let obstacle: Obstacle = () => refuse('cannot-cast', 'the spell has no caster');
  for (const source of sources) {
    const found = targets
      .map((target) => spellObstacle(battle, source.unit, spell, target))
      .find((each) => each !== undefined);
    if (!found) return source;
    obstacle = found;
  }
  return obstacle;
}

export function tenureOfSpell({ content }: Battle, { marks }: Spell): Tenure {
  return marks === undefined ? content.rulebook.core.spellsLast : 'mark';
}

export function costOf({ kind }: Effect, { cost = 1 }: Spell): number {
  return kind === 'cast-with-tokens' ? cost : 0;
}

function judgeTargets(
  { state }: Battle,
  caster: Unit,
  spell: Spell,
  ids: readonly string[],
): DeployedUnit[] | Refusal {
  const { targets: most = 1 } = spell;
  if (ids.length > most) {
    return refuse(
      'invalid-target',
      `${spell.name} affects at most ${plural(most, 'unit')}, not ${ids.length}`,
    );
  }
  const targets: DeployedUnit[] = [];
  for (const id of ids) {
    const target = targetUnit(state, caster, id, sideOf(spell));
    if (target instanceof Refusal) return target;
    if (targets.includes(target)) return refuse('invalid-target', `${id} is given twice`);
    targets.push(target);
  }
  return targets;
}

function spellObstacle(
  battle: Battle,
  from: DeployedUnit,
  spell: Spell,
  target: DeployedUnit,
): Obstacle | undefined {
  const unreached = reachObstacle(battle, from, target, spell, true);
  const gift = giftOf(spell);
  const tenure = tenureOfSpell(battle, spell);
  if (unreached || gift === undefined || !hasGift(target, gift, tenure)) return unreached;
  const when = tenure === 'round' ? 'this round already' : 'already, or has all that it can hold';
  return () => refuse('invalid-target', `${target.id} has been granted ${gift} ${when}`);
}
