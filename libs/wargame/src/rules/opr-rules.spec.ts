import { itUnderOpr } from '../testing/opr';
import { withContent } from '../testing/skirmish';
import { SWITCHES } from './core';
import { OPR, withoutEffectsOf, withSwitch } from './testing/opr/definitions';
import { DEPLOYMENT_CASES } from './testing/opr/deployment-cases';
import { HIT_CASES } from './testing/opr/hit-cases';
import { MELEE_CASES } from './testing/opr/melee-cases';
import { MORALE_CASES } from './testing/opr/morale-cases';
import { MOVEMENT_CASES } from './testing/opr/movement-cases';
import { POWER_CASES } from './testing/opr/power-cases';
import { ATTACK_SWITCH_CASES } from './testing/opr/switches/attack-cases';
import { MORALE_SWITCH_CASES } from './testing/opr/switches/morale-cases';
import { SPELL_SWITCH_CASES } from './testing/opr/switches/spell-cases';
import { TABLE_SWITCH_CASES } from './testing/opr/switches/table-cases';
import { WOUND_CASES } from './testing/opr/wound-cases';

const CASES = [
  HIT_CASES,
  WOUND_CASES,
  MELEE_CASES,
  MORALE_CASES,
  MOVEMENT_CASES,
  DEPLOYMENT_CASES,
  POWER_CASES,
].flatMap((cases) => Object.entries(cases));

const SWITCH_CASES = {
  ...TABLE_SWITCH_CASES,
  ...ATTACK_SWITCH_CASES,
  ...MORALE_SWITCH_CASES,
  ...SPELL_SWITCH_CASES,
};

it('has one case for each rule of opr-3.5', () => {
  expect(CASES.map(([name]) => name).sort()).toEqual(OPR.rules.map(({ name }) => name).sort());
});

it('has a case for each switch, and opr-3.5 sets them all', () => {
  const ids = [...SWITCHES.keys()].sort();
  expect(Object.keys(SWITCH_CASES).sort()).toEqual(ids);
  expect(OPR.core.map(({ id }) => id).sort()).toEqual(ids);
});

describe.each(CASES)('%s', (name, { acts, rests }) => {
  itUnderOpr(...acts);
  itUnderOpr(...rests);

  it('does so by its effects in content, and nothing else', () => {
    const content = withoutEffectsOf(name);
    expect(() => withContent(content, acts[1])).toThrow();
  });
});

describe.each(Object.entries(SWITCH_CASES))('the switch %s', (id, [title, other, test]) => {
  itUnderOpr(title, test);

  it(`plays otherwise at ${other}`, () => {
    const content = withSwitch(id, other);
    expect(() => withContent(content, test)).toThrow();
  });
});
