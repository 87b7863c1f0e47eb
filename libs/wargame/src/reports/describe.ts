import { plural, printable, unknownEvent } from '@skald/engine/rules';
import type { EventData, WargameEvent } from '../battle/events';
import { unitById } from '../battle/state';
import type { WargameState } from '../battle/state';
import type { WargameContent } from '../rules/content';
import { showPoint } from '../table/table';
import { isOfSideRoll, showDice, showModifier, showNotes, showRuleRolls, showTest } from './describe-dice';
import { heroNames, unitNames } from './names';

type Namer = (unitId: string) => string;
/** Undefined for a model that is no hero. */
type HeroNamer = (unitId: string, modelId: string) => string | undefined;

const TURNS = {
  deployment: 'to deploy a unit',
  arrival: 'to bring in a reserve',
  activation: 'to activate a unit',
};
const MOVES = {
  advance: 'advances',
  rush: 'rushes',
  charge: 'charges',
  'fall-back': 'falls back',
  'step-back': 'steps back',
  consolidate: 'follows up',
  extra: 'slips away',
  placed: 'shifts',
  compelled: 'is driven',
};
const PURPOSES = { cast: 'on a spell', boost: 'to help a spell', resist: 'against a spell' };
const STRIKES_BACK = {
  always: 'always to strike back',
  'once-activated': 'to strike back once it has been activated',
  never: 'never to strike back',
};
const ATTACKS = {
  shoot: 'shoots at',
  charge: 'strikes',
  'strike-first': 'strikes first at',
  'strike-back': 'strikes back at',
  'in-passing': 'makes a passing attack on',
};

export function describe(state: WargameState, _content: WargameContent, event: WargameEvent): string {
  const names = unitNames(state);
  const name: Namer = (unitId) => names.get(unitId) ?? unitId;
  const hero: HeroNamer = (unitId, modelId) => heroNames(unitById(state, unitId).profile).get(modelId);
  return printable(
    `${sentenceOf(event, name, hero)}${'rules' in event.data ? showNotes(event.data.rules) : ''}.`,
  );
}

function sentenceOf({ type, data }: WargameEvent, name: Namer, hero: HeroNamer): string {
  switch (type) {
    case 'ArmyMustered': {
      const models = data.units.reduce((total, { wounds }) => total + wounds.length, 0);
      return `${data.teamId} musters ${plural(models, 'model')} in ${plural(data.units.length, 'unit')}`;
    }
    case 'RollOffWon':
      return `${data.teamId} wins the roll-off: ${data.rolls.map(({ teamId, rolls }) => `${teamId} ${showDice(rolls)}`).join(', ')}`;
    case 'TurnStarted':
      return `${data.teamId} is ${TURNS[data.phase]}`;
    case 'UnitDeployed':
      return `${name(data.unitId)} deploys at ${showPoint(data.position)}`;
    case 'UnitReserved':
      return `${name(data.unitId)} waits in reserve`;
    case 'UnitEmbarked':
      return `${name(data.unitId)} boards ${name(data.transportId)}`;
    case 'UnitDisembarked':
      return `${name(data.unitId)} leaves ${name(data.transportId)} at ${showPoint(data.position)}`;
    case 'UnitLost':
      return `${name(data.unitId)} never arrived, and is lost`;
    case 'RoundStarted':
      return `Round ${data.round} starts`;
    case 'TokensGained':
      return `${name(data.unitId)} has ${plural(data.tokens, 'token')}`;
    case 'TokensSpent':
      return `${name(data.unitId)} spends ${plural(data.tokens, 'token')} ${PURPOSES[data.purpose]}`;
    case 'OrdersGiven':
      return [
        `${name(data.unitId)} is ${STRIKES_BACK[data.strikeBack]}`,
        ...(data.withdraw ? ['to withdraw after a melee'] : []),
        ...(data.resist > 0 ? [`to spend up to ${plural(data.resist, 'token')} against a spell`] : []),
      ].join(', and ');
    case 'ActivationStarted':
      return `${name(data.unitId)} is activated`;
    case 'UnitMoved':
      if (data.mode === 'hold') return `${name(data.unitId)} holds at ${showPoint(data.from)}`;
      return `${name(data.unitId)} ${MOVES[data.mode]} ${data.distance}" from ${[data.from, ...data.path].map(showPoint).join(' to ')}`;
    case 'TerrainTested':
      return `${name(data.unitId)} tests for dangerous terrain: ${showDice(data.rolls)}, ${plural(data.wounds, 'wound')}`;
    case 'SpellCast':
      return describeSpell(data, name);
    case 'PowerUsed':
      return describePower(data, name);
    case 'WoundsHealed':
      return `${hero(data.unitId, data.modelId) ?? `Model ${data.modelId}`} of ${name(data.unitId)} regains ${plural(data.healed, 'wound')}`;
    case 'RuleGranted':
      return `${name(data.unitId)} has ${data.rule} until ${data.until ? 'it first applies' : 'the round ends'}`;
    case 'UnitMarked':
      return `The next attack on ${name(data.unitId)} that ${data.rule} can affect has it`;
    case 'GiftSpent':
      return data.isMark
        ? `The mark of ${data.rule} on ${name(data.unitId)} is used up`
        : `${name(data.unitId)} has used up ${data.rule}`;
    case 'AttackDeclared':
      return describeDeclaration(data, name, hero);
    case 'HitsRolled':
      return describeHits(data);
    case 'HitsInflicted':
      return `${data.source} of ${name(data.unitId)} deals ${plural(data.hits, 'hit')} to ${name(data.targetId)}${data.rolls ? `, rolling ${showDice(data.rolls)}` : ''}`;
    case 'DefenseRolled':
      return describeDefense(data, name);
    case 'WoundsAllocated':
      return describeWounds(data, name, hero);
    case 'ModelKilled':
      return `${hero(data.unitId, data.modelId) ?? `Model ${data.modelId}`} of ${name(data.unitId)} is killed`;
    case 'UnitDestroyed':
      return `${name(data.unitId)} is destroyed`;
    case 'UnitFatigued':
      return `${name(data.unitId)} is fatigued`;
    case 'MeleeResolved': {
      const scores = data.sides.map(({ unitId, wounds, modifiers }) =>
        [`${name(unitId)} caused ${plural(wounds, 'wound')}`, ...modifiers.map(showModifier)].join(', '),
      );
      return `${scores.join('; ')}: ${data.loserId === null ? 'the melee is a tie' : `${name(data.loserId)} loses the melee`}`;
    }
    case 'MoraleTested':
      return `${name(data.unitId)} tests ${showTest('morale', data.morale, data.modifiers)}: ${showDice([data.roll], data.rerolled)} on ${data.needed}+, ${data.passed ? 'passed' : 'failed'}`;
    case 'MoraleFailed':
      return `${name(data.unitId)} is Shaken, and so fails a morale test`;
    case 'NerveRolled':
      return `${name(data.unitId)} ${data.kind === 'stand-fast' ? 'stands fast, at a wound for each die that fails' : 'has a second chance'}: ${showRuleRolls(data)}`;
    case 'UnitShaken':
      return `${name(data.unitId)} is Shaken`;
    case 'RallyRolled':
      return `${name(data.unitId)} tries to recover: ${showRuleRolls({ ...data, rolls: [data.roll] })}`;
    case 'UnitRallied':
      return `${name(data.unitId)} rallies`;
    case 'UnitRouted':
      return `${name(data.unitId)} is routed`;
    case 'ActivationEnded':
      return `The activation of ${name(data.unitId)} ends`;
    case 'TeamFinished':
      return `${data.teamId} is the first to finish the round`;
    case 'ObjectiveSeized':
      return `${data.teamId} seizes ${data.objectiveId}`;
    case 'ObjectiveContested':
      return `${data.objectiveId} is contested, and held by nobody`;
    case 'RoundEnded':
      return `Round ${data.round} ends`;
    case 'TeamConceded':
      return `${data.teamId} concedes`;
    default:
      return unknownEvent(type);
  }
}

function describeDeclaration(data: EventData<'AttackDeclared'>, name: Namer, hero: HeroNamer): string {
  return [
    `${name(data.unitId)} ${ATTACKS[data.kind]} ${name(data.targetId)}`,
    data.kind === 'shoot' ? `, ${data.distance}" away${data.cover ? ' and in cover' : ''},` : '',
    ` with ${[...new Set(data.weapons)].join(', ')}`,
    data.modelId === undefined
      ? ''
      : `, naming ${hero(data.targetId, data.modelId) ?? `model ${data.modelId}`}`,
    data.versatile === undefined ? '' : `, choosing ${data.versatile}`,
    data.fatigued ? ', fatigued' : '',
    data.roll === undefined ? '' : `, rolling [${data.roll}] for the attack`,
  ].join('');
}

function describeHits(data: EventData<'HitsRolled'>): string {
  const sideRoll = data.rules.find(isOfSideRoll);
  const dice = sideRoll
    ? plural(data.attacks, 'die', 'dice')
    : `${plural(data.attacks, 'attack')} at ${showTest('Quality', data.quality, data.modifiers)}`;
  return `${data.weapon}, ${dice}: ${showDice(data.rolls, data.rerolled)} on ${data.needed}+, ${plural(data.hits, sideRoll?.kind === 'roll-wounds' ? 'wound' : 'hit')}`;
}

function describeSpell(data: EventData<'SpellCast'>, name: Namer): string {
  const targets = [data.targetId, ...(data.moreTargetIds ?? [])].map(name).join(' and ');
  const modifiers = (data.modifiers ?? []).map((modifier) => `, ${showModifier(modifier)}`).join('');
  return `${name(data.unitId)} casts ${data.name} on ${targets}${modifiers}: [${data.roll}] on ${data.needed}+, it ${data.success ? 'works' : 'fails'}`;
}

function describePower(
  { unitId, rule, kind, targetId, roll, needed, value = 0 }: EventData<'PowerUsed'>,
  name: Namer,
): string {
  const use = `${name(unitId)} uses ${rule}${targetId === undefined ? '' : ` on ${name(targetId)}`}`;
  if (roll === undefined) return kind === 'activate-again' ? `${use}, to be activated again this round` : use;
  if (needed !== undefined) {
    return `${use}: [${roll}] on ${needed}+, it ${roll >= needed ? 'works' : 'fails'}`;
  }
  return `${use}: [${roll}], for up to ${kind === 'heal' ? plural(value, 'wound') : `${value}"`}`;
}

function describeDefense(data: EventData<'DefenseRolled'>, name: Namer): string {
  const rolls = [
    ...data.apRolls.map(showRuleRolls),
    ...data.groups.map(
      ({ ap, needed, rolls: faces, rerolled }) =>
        `${showDice(faces, rerolled)} on ${needed}+${ap > 0 ? ` against AP ${ap}` : ''}`,
    ),
  ];
  return `${name(data.unitId)} defends at ${showTest('Defense', data.defense, data.modifiers)}: ${rolls.join(', ')}, ${data.blocked} blocked, ${plural(data.wounds, 'wound')}`;
}

function describeWounds(data: EventData<'WoundsAllocated'>, name: Namer, hero: HeroNamer): string {
  const models = data.models.map(({ modelId, ignoreRolls, taken, woundsLeft }) =>
    [
      `${hero(data.unitId, modelId) ?? modelId} takes ${taken}`,
      ...(woundsLeft > 0 ? [`${woundsLeft} left`] : []),
      ...ignoreRolls.map(showRuleRolls),
    ].join(', '),
  );
  const lost = data.lost > 0 ? `; ${data.lost} lost` : '';
  return `${name(data.unitId)} takes ${plural(data.taken, 'wound')} from ${data.source}: ${models.join('; ')}${lost}`;
}
