import { characterIdsOf } from '../setup/characters';
import { tactics } from '../ruleset';
import { levelForExperience, nextLevelAt } from './levels';
import {
  at,
  attack,
  but,
  cleric,
  collectLoot,
  contentOf,
  event,
  flee,
  given,
  having,
  hero,
  mage,
  orc,
  prepared,
  rogue,
  useAbility,
  useItem,
  warrior,
} from '../testing';

const content = contentOf().compiled;
const dying = (player) => having(player, { health: 1 });
const share = ({ id }, amount) => event('ExperienceAwarded', { combatantId: id, amount });

describe('experience', () => {
  it('is shared among the standing heroes, with the remainder in set-up order', () => {
    given(at(5, 5, cleric), warrior, at(6, 6, mage), at(7, 7, rogue), dying(orc))
      .after(flee, attack(orc))
      .then(share(warrior, 17), share(mage, 17), share(rogue, 16));
  });

  it("goes to all of the team's heroes when none stands", () => {
    given(at(7, 7, rogue), dying(but(mage, { level: 5 })), dying(orc))
      .after(flee, useAbility('fireball', orc))
      .then(share(rogue, 25), share(mage, 25));
  });

  it('raises no level during the battle', () => {
    const scene = given(warrior, dying(but(orc, { tierId: 'boss', traitIds: [] }))).after(attack(orc));
    expect(scene.of(warrior)).toMatchObject({ experience: 500, level: 1, maxHealth: 100 });
  });
});

describe('levels', () => {
  it('come at 100, 250 and 500 experience, and go on to 20', () => {
    expect(
      [0, 99, 100, 249, 250, 500, 1e9].map((experience) => levelForExperience(content, experience)),
    ).toEqual([1, 1, 2, 2, 3, 4, 20]);
    expect([1, 3, 20].map((level) => nextLevelAt(content, level))).toEqual([100, 500, null]);
  });

  it('add 5 to a health of 100, in every class', () => {
    for (const { id } of content.classes.all) {
      expect(given(hero(id, { level: 3 }), orc).of({ id }).maxHealth).toBe(110);
    }
  });
});

describe('a stored character', () => {
  const sheet = {
    name: 'Ayla',
    classId: 'warrior',
    level: 2,
    items: [
      { itemId: 'health_potion', quantity: 2 },
      { itemId: 'bone_dust', quantity: 9 },
      { itemId: 'relic', quantity: 1 },
    ],
    equipment: { weapon: 'iron_sword', head: 'lost_crown' },
  };
  const sheets = { 'c-1': sheet };
  const ayla = { id: 'ayla', team: 'heroes', characterId: 'c-1', position: { x: 1, y: 1 } };
  const request = (...members) => ({ teams: [{ members }, { members: [{ monsterId: 'orc' }] }] });

  it('enters as it stands, with what it can use or wear', () => {
    const entered = given(ayla, orc, { sheets }).of(ayla);
    expect(entered).toMatchObject({
      name: 'Ayla',
      characterId: 'c-1',
      maxHealth: 105,
      items: [sheet.items[0]],
    });
    expect(entered.equipment).toEqual({ weapon: 'iron_sword' });
  });

  it('is named in what it uses, earns and collects', () => {
    const named = { characterId: 'c-1' };
    given(ayla, dying(orc), { sheets })
      .after(useItem('health_potion'))
      .then(event('ItemUsed', named))
      .untilTurnOf(ayla)
      .after(attack(orc))
      .then(event('ExperienceAwarded', named))
      .after(collectLoot({ actorId: 'ayla' }))
      .then(event('LootCollected', named));
  });

  it('is listed from a request and from its set-up', () => {
    const entry = request({ characterId: 'c-1' }, { classId: 'mage' });
    expect([characterIdsOf(entry), characterIdsOf(prepared(entry, { sheets }))]).toEqual([['c-1'], ['c-1']]);
  });

  it('must exist, and enters once', () => {
    expect(prepared(request({ characterId: '__proto__' }), { sheets })).toMatchObject({
      code: 'unknown-character',
    });
    expect(prepared(request({ characterId: 'c-1' }, { characterId: 'c-1' }), { sheets })).toMatchObject({
      code: 'duplicate-id',
    });
  });

  it('cannot have its sheet sent by a client', () => {
    const forged = [
      { ...request({ characterId: 'c-1' }), sheets: [['c-1', sheet]] },
      request({ characterId: 'c-1', ...sheet }),
    ];
    expect(forged.map((body) => tactics.schemas.setupRequest.safeParse(body).success)).toEqual([
      false,
      false,
    ]);
  });
});
