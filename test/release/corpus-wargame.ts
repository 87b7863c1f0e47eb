import { pick } from '@skald/engine';
import type { Command, Dice, Ruleset } from '@skald/engine';
import { loadShipped } from '@skald/engine/testing';
import fc from 'fast-check';
import {
  arbitraryCoreFile,
  arbitraryRulesFile,
  MADE_UP,
} from '../../libs/wargame/src/testing/arbitrary-rules';
import { deploy, embark, reserve } from '../../libs/wargame/src/testing/opr';
import { oprSetups } from '../../libs/wargame/src/testing/opr-setups';
import { hero, pass, requestOf } from '../../libs/wargame/src/testing/skirmish';
import type { Troop } from '../../libs/wargame/src/testing/skirmish';
import type { EffectKind } from './effect-kinds';
import { many, scenariosOf } from './programme';
import type { Programme } from './programme';

type Json = ReturnType<typeof JSON.parse>;

const OPR = 'opr-3.5';
const MADE_UP_RULES = [...MADE_UP.map((name) => `${name}(2)`), 'AP(1)'];

function wargameSetup(dice: Dice, names: string[]) {
  const rules = (most: number) => [...new Set(many(dice.roll(most), () => pick(dice, names)))];
  const profile = (name: string, size: number, more: string[] = []) => ({
    name,
    size,
    quality: 2 + dice.roll(3),
    defense: 2 + dice.roll(3),
    rules: [...new Set([...more, ...rules(3)])],
    weapons: [
      { name: 'Gun', count: size, range: pick(dice, [12, 24]), attacks: dice.roll(2), rules: rules(2) },
      { name: 'Blade', count: size, attacks: dice.roll(2), rules: rules(2) },
    ],
  });
  const unit = (i: number) => ({
    ...profile(`Unit ${i + 1}`, dice.roll(6)),
    ...(dice.roll(3) === 1 && { heroes: [profile('Captain', 1, ['Hero', 'Tough(3)'])] }),
  });
  const terrain = [
    { x: 3, y: 14, width: 10, height: 3, dangerous: true, difficult: true, cover: true },
    { x: 18, y: 13, width: 3, height: 3, impassable: true, blocksSight: true },
    { x: 8, y: 20, width: 16, height: 6, cover: true },
  ];
  return {
    rounds: 3,
    table: { width: 30, height: 32, terrain },
    teams: ['red', 'blue'].map((id, side) => ({
      id,
      controller: side === 0 ? 'client' : 'bot',
      army: { units: many(1 + dice.roll(2), unit) },
    })),
  };
}

/** Armies that break one limit each. */
const FORBIDDEN: Troop[][] = [
  many(2, () => ({ name: 'Warlord', rules: ['Unique'] })),
  [{ size: 3, heroes: [hero(), hero({ name: 'Priest' })] }],
  [{ size: 3, heroes: [hero({ rules: ['Hero', 'Tough(9)'] })] }],
  [{ size: 1, heroes: [hero()] }],
];

/** Either team may win the roll to go first, so each command is tried twice. */
const inAnyOrder = (...commands: Command[]) => [...commands, ...commands];
const SMALL_TABLE = { width: 32, height: 32 };

/** Riders that only just do not fit, and then some that only just do. */
function convoy(riders: Troop): Programme['setups'][number] {
  const red: Troop[] = [
    { id: 'wagon', rules: ['Tough(3)', 'Transport(6)'] },
    { id: 'crowd', size: 3, rules: ['Tough(3)'] },
    { id: 'riders', ...riders },
  ];
  const script = [
    ...inAnyOrder(deploy('wagon', 15, 2), deploy('blue', 15, 30)),
    ...['crowd', 'riders'].map((id) => embark(id, 'wagon')),
  ];
  return { request: requestOf({ red, table: SMALL_TABLE, rounds: 2 }), script, fights: 2 };
}

/** An ambusher that would arrive 10" from a unit that keeps it further off. */
function repelledAmbush(rules: Json[]): Programme['setups'][number] {
  const { name } = rules.find(({ effects }) => effects.some(({ kind }) => kind === 'keep-away'));
  const request = requestOf({ red: [{ rules: ['Ambush'] }], blue: [{ rules: [name] }], table: SMALL_TABLE });
  const script = [...inAnyOrder(reserve('red'), deploy('blue', 15, 30)), pass('blue'), deploy('red', 15, 20)];
  return { request, script, fights: 2 };
}

export function wargameProgrammes(ruleset: Ruleset, dice: Dice): Programme[] {
  const rulesOf = (rulebook?: string): Json =>
    loadShipped(ruleset, {}, rulebook).content!.document.definitions.rules;
  const mixed = (count: number, rulebook?: string) => {
    const names = rulesOf(rulebook).map(({ name, effects }) =>
      /"-?X"/.test(JSON.stringify(effects)) ? `${name}(2)` : name,
    );
    return many(count, () => ({ request: wargameSetup(dice, names), fights: 2 }));
  };
  const underOpr = {
    rulebook: OPR,
    files: {},
    setups: [
      ...scenariosOf(ruleset, 4),
      ...[1, 2].flatMap(oprSetups).map((request) => ({ request, fights: 2 })),
      convoy({ size: 2, rules: ['Tough(3)'] }),
      convoy({ size: 2, heroes: [hero({ rules: ['Hero', 'Tough(6)'] })] }),
      repelledAmbush(rulesOf(OPR)),
      ...mixed(20, OPR),
    ],
    refused: FORBIDDEN.map((red) => requestOf({ red })),
  };
  const generated = fc
    .sample(fc.tuple(arbitraryRulesFile(), arbitraryCoreFile()), { numRuns: 20, seed: 1 })
    .map(([rules, core], i) => ({
      files: { ...rules, ...(i % 2 === 1 && core) },
      setups: [{ request: wargameSetup(dice, MADE_UP_RULES), fights: 2 }],
    }));
  return [underOpr, { files: {}, setups: [...scenariosOf(ruleset, 4), ...mixed(20)] }, ...generated];
}

/** For a switch, more of `opr-3.5`. For a form of effect, made-up rules that have it and others of its step. */
export function wargameSearch({ in: holder, where }: EffectKind, dice: Dice): Programme {
  const seed = dice.roll(1_000_000);
  if (holder === 'core') {
    return { rulebook: OPR, files: {}, setups: oprSetups(seed).map((request) => ({ request, fights: 2 })) };
  }
  const isAlone = dice.roll(2) === 1;
  const rules = arbitraryRulesFile(
    ({ step, kind }) => step === where.step && (!isAlone || kind === where.kind),
  );
  const [files] = fc.sample(rules, { numRuns: 1, seed });
  return { files, setups: [{ request: wargameSetup(dice, MADE_UP_RULES), fights: 4 }] };
}
