import { pick } from '@skald/engine';
import type { Command, Dice, Ruleset } from '@skald/engine';
import { loadShipped } from '@skald/engine/testing';
import fc from 'fast-check';
import { arbitraryContent } from '../../libs/tactics/src/testing/arbitrary-content';
import { arbitraryEncounter } from '../../libs/tactics/src/testing/arbitrary-encounter';
import { ability, damage, laying, withContent, zoneEntry } from '../../libs/tactics/src/testing/content';
import { everyMechanic, fogged } from './corpus-mechanics';
import { wargameProgrammes, wargameSearch } from './corpus-wargame';
import type { EffectKind } from './effect-kinds';
import { many, scenariosOf } from './programme';
import type { Programme } from './programme';

type Json = ReturnType<typeof JSON.parse>;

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
  const inFog = many(10, () => ({ request: fogged(tacticsSetup(dice, shipped, 10)), fights: 2 }));
  const encounters = fc.sample(arbitraryEncounter, { numRuns: 30, seed: 1 });
  const generated = fc.sample(arbitraryContent, { numRuns: 30, seed: 1 }).map((files: Json, i) => {
    const own = Object.assign({}, shipped, ...Object.values(files));
    const setups: Programme['setups'] = [{ request: tacticsSetup(dice, own, 8), fights: 2 }];
    setups.push(...[encounters[i], fogged(encounters[i])].map((request) => ({ request, fights: 2 })));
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
  const field = { grid: { width: 9, height: 5 }, maxRounds: 8, teams };
  const terrain = {
    files,
    setups: [field, fogged(field)].map((request) => ({ request, fights: 8 })),
  };
  return [
    { files: {}, setups: [...scenariosOf(ruleset, 4), withCharacter, ...mixed, ...inFog] },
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
      return ability(`hex-${i}`, 'enemy', [...marks, ...many(3, () => damage('1'))], {
        area,
        free: true,
        uses: 1,
      });
    }),
  });
  const teams = [30, 10].map((size, side) => ({
    members: many(size, (i) => ({
      id: `adept-${side}-${i}`,
      classId: 'adept',
      overrides: { maxHealth: 500, initiative: side + i === 0 ? 100 : 0 },
      ...(i === 0 && { position: { x: 3 + side, y: 3 } }),
    })),
  }));
  const hexes = many(20, (i) => ({
    type: 'use-ability',
    actorId: 'adept-0-0',
    abilityId: `hex-${i}`,
    targetId: 'adept-1-0',
  }));
  const script = [...hexes, { type: 'abort' }];
  const crowd = { grid: { width: 7, height: 7 }, maxRounds: 1, teams };
  // Version 1 cuts such commands short only in fog.
  return { files, setups: [crowd, fogged(crowd)].map((request) => ({ request, script, fights: 1 })) };
}

/** For a game of a user's. */
const ownGame =
  (...setups: Programme['setups']) =>
  (): Programme[] => [{ files: {}, setups }];

export const PROGRAMMES: Record<string, (ruleset: Ruleset, dice: Dice) => Programme[]> = {
  tactics,
  wargame: wargameProgrammes,
  'tic-tac-toe': ownGame(
    { request: {}, fights: 6 },
    { request: {}, script: [{ type: 'concede', teamId: 'o' } as Command], fights: 1 },
  ),
  'card-duel': ownGame({ request: {}, fights: 20 }),
  stalemate: ownGame({ request: {}, fights: 1 }),
  wager: ownGame(
    ...[2, 3, 4].map((count) => ({
      request: { teams: many(count, (i) => ({ id: `team-${i}`, savings: 3 * i })) },
      fights: 20,
    })),
  ),
};

/** For kinds of effect that the programmes happen not to play: a draw of more fights, of which only a witness is kept. */
export const SEARCHES: Partial<Record<string, (kind: EffectKind, dice: Dice) => Programme>> = {
  wargame: wargameSearch,
};
