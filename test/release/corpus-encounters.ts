import { pick } from '@skald/engine';
import type { BattleSetup, Command, Dice, Ruleset } from '@skald/engine';
import { loadShipped, shippedScenarios } from '@skald/engine/testing';
import fc from 'fast-check';
import { arbitraryContent } from '../../libs/tactics/src/testing/arbitrary-content';
import { arbitraryEncounter } from '../../libs/tactics/src/testing/arbitrary-encounter';
import { ability, damage, laying, withContent, zoneEntry } from '../../libs/tactics/src/testing/content';
import { arbitraryRulesFile, MADE_UP } from '../../libs/wargame/src/testing/arbitrary-rules';
import { everyMechanic } from './corpus-mechanics';

/** Files to lay over the shipped content, and the set-ups to play on the result. */
export interface Programme {
  files: Record<string, unknown>;
  setups: { request: object; entered?: object; fights: number }[];
}

type Json = ReturnType<typeof JSON.parse>;

const many = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

const scenariosOf = (ruleset: Ruleset, fights: number) =>
  shippedScenarios(ruleset).map(({ setup }) => ({ request: setup as object, fights }));

function tacticsSetup(dice: Dice, { classes, monsters, items, tiers, traits }: Json, maxRounds: number) {
  const idIn = (entries: Json[]) => pick(dice, entries).id;
  const hero = () => ({
    classId: idIn(classes),
    level: dice.roll(5),
    items: many(4, () => idIn(items)),
    ...(dice.roll(3) === 1 && { overrides: { maxHealth: 150 } }),
  });
  const monster = () => ({
    monsterId: idIn(monsters),
    tierId: idIn(tiers),
    ...(dice.roll(2) === 1 && { traitIds: [idIn(traits)] }),
  });
  const terrain = many(6, (i) => ({
    x: 2 + (i % 3),
    y: i,
    kind: pick(dice, ['wall', 'difficult', 'open', 'cover']),
  }));
  const teams = [
    { id: 'heroes', members: many(1 + dice.roll(2), hero) },
    { id: 'monsters', controller: 'bot', members: [...many(dice.roll(3), monster), { random: {} }] },
    ...(dice.roll(3) === 1 ? [{ id: 'rivals', members: [hero(), monster()] }] : []),
  ];
  return { grid: { width: 7, height: 6, terrain }, maxRounds, teams };
}

function tactics(ruleset: Ruleset, dice: Dice): Programme[] {
  const shipped: Json = loadShipped(ruleset).content!.document.definitions;
  const sheet = {
    name: 'Sigrun',
    classId: 'warrior',
    level: 4,
    items: ['health_potion', 'fire_flask', 'iron_sword'].map((itemId) => ({ itemId, quantity: 2 })),
    equipment: { weapon: 'iron_sword' },
  };
  const withCharacter = {
    request: {
      grid: { width: 5, height: 5 },
      teams: [
        { members: [{ characterId: 'sigrun' }] },
        { controller: 'bot', members: [{ monsterId: 'goblin' }, { monsterId: 'kobold' }] },
      ],
    },
    entered: { sheets: [['sigrun', sheet]] },
    fights: 8,
  };
  const mixed = many(30, () => ({ request: tacticsSetup(dice, shipped, 15), fights: 2 }));
  const encounters = fc.sample(arbitraryEncounter, { numRuns: 30, seed: 1 });
  const generated = fc.sample(arbitraryContent, { numRuns: 30, seed: 1 }).map((files: Json, i) => {
    const own = Object.assign({}, shipped, ...Object.values(files));
    const setups: Programme['setups'] = many(2, () => ({ request: tacticsSetup(dice, own, 8), fights: 2 }));
    setups.push({ request: encounters[i], fights: 4 });
    // Every fifth refers to zones and statuses that it lacks, as content with warnings does.
    const { 'zones.json': zones, 'statuses.json': statuses, ...dangling } = files;
    return { files: i % 5 === 4 ? dangling : files, setups };
  });
  // Chance seldom lays a zone across someone's way.
  const grounds = ['Difficult', 'Blocking', 'Obscured', 'Dangerous'].map((name) => [
    name.toLowerCase(),
    `${name}Terrain`,
  ]);
  const { files } = withContent({
    abilities: grounds.map(([id]) => laying(id)),
    zones: grounds.map(([id, terrainModifier]) => zoneEntry(id, { effectType: 'Terrain', terrainModifier })),
  });
  const teams = [
    { members: many(2, () => ({ classId: 'adept' })) },
    { controller: 'bot', members: many(2, () => ({ monsterId: 'kobold' })) },
  ];
  const terrain = {
    files,
    setups: [{ request: { grid: { width: 9, height: 5 }, maxRounds: 8, teams }, fights: 8 }],
  };
  return [
    { files: {}, setups: [...scenariosOf(ruleset, 10), withCharacter, ...mixed] },
    terrain,
    ...generated,
    everyMechanic(),
    pastTheLimits(),
  ];
}

/** Blasts that leave more statuses than anyone bears, each a factor of later damage, until commands are cut short. */
function pastTheLimits(): Programme {
  const ids = many(60, (i) => `mark-${i}`.padEnd(128, '-'));
  const area = { shape: 'Square', radius: 6, affects: 'everyone' };
  const { files } = withContent({
    statuses: ids.map((id) => ({
      id,
      name: 'Mark',
      category: 'debuff',
      duration: 9,
      damageTakenMultiplier: 0.9,
      damageDealtMultiplier: 0.9,
    })),
    abilities: many(20, (i) => {
      const marks = ids.slice(3 * i, 3 * i + 3).map((statusId) => ({ type: 'apply-status', statusId }));
      return ability(`hex-${i}`, 'enemy', [...marks, ...many(3, () => damage('1'))], { area, cooldown: 9 });
    }),
  });
  const teams = [30, 10].map((size) => ({
    members: many(size, () => ({
      classId: 'adept',
      statuses: ids.slice(-7).map((statusId) => ({ statusId })),
    })),
  }));
  // Bots never cast these, and one random fight in four ends before it gets as far as the limit.
  return { files, setups: [{ request: { grid: { width: 7, height: 7 }, maxRounds: 3, teams }, fights: 8 }] };
}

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

function wargame(ruleset: Ruleset, dice: Dice): Programme[] {
  const { rules }: Json = loadShipped(ruleset).content!.document.definitions;
  const names = rules.map(({ name, effects }) =>
    /"-?X"/.test(JSON.stringify(effects)) ? `${name}(2)` : name,
  );
  const mixed = many(40, () => ({ request: wargameSetup(dice, names), fights: 2 }));
  const madeUp = MADE_UP.map((name) => `${name}(2)`);
  const generated = fc.sample(arbitraryRulesFile(), { numRuns: 40, seed: 1 }).map((files) => ({
    files,
    setups: [{ request: wargameSetup(dice, [...madeUp, 'AP(1)']), fights: 2 }],
  }));
  return [{ files: {}, setups: [...scenariosOf(ruleset, 10), ...mixed] }, ...generated];
}

export const PROGRAMMES: Record<string, (ruleset: Ruleset, dice: Dice) => Programme[]> = { tactics, wargame };

function tacticsIntervention(dice: Dice, { teams }: BattleSetup): Command {
  const teamId = pick(dice, teams).id;
  const member = pick(dice, [
    { monsterId: 'goblin' },
    { classId: 'mage', position: { x: 0, y: 0 } },
    { random: {} },
  ]);
  const ending = pick(dice, [{ winner: teamId }, { winner: null, reason: 'time-is-up' }]);
  return dice.roll(6) === 1 ? { type: 'end', ...ending } : ({ type: 'spawn', teamId, member } as Command);
}

/** For each ruleset that has commands for the operator alone, how to make one up. */
export const INTERVENTIONS: Partial<Record<string, (dice: Dice, setup: BattleSetup) => Command>> = {
  tactics: tacticsIntervention,
};
