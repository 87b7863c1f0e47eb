import {
  adept,
  but,
  bystander,
  casting,
  dummy,
  endTurn,
  event,
  friend,
  given,
  monster,
  monsterEntry,
  useAbility,
} from '../testing';

const summon = (fields: object = {}) => ({ type: 'summon', monsterId: 'pup', ...fields });
const pups = { monsters: [monsterEntry('pup', { innateTraitIds: ['armored'], baseExperienceValue: 9 })] };
const spawned = (combatant: object) => event('CombatantSpawned', { combatant });

describe('the effect `summon`', () => {
  it("brings `count` to the user's team, with their innate traits and no worth", () => {
    const pup = { teamId: 'heroes', summonerId: 'adept', traitIds: ['armored'], experienceValue: 0 };
    given(adept, bystander, casting([summon({ count: 2 })], {}, pups))
      .when(useAbility('spell', bystander))
      .then(
        spawned({ ...pup, id: 'pup-1', position: { x: 1, y: 0 } }),
        spawned({ ...pup, id: 'pup-2', position: { x: 0, y: 1 } }),
      );
  });

  it('gives them their turns after the summoner, from the next round', () => {
    const scene = given(adept, dummy, casting([summon()], {}, pups)).after(useAbility('spell', dummy));
    expect([1, 2, 3].map(() => scene.after(endTurn).state.activeId)).toEqual(['dummy', 'adept', 'pup-1']);
  });

  it('puts them at the cell that is aimed at', () => {
    given(adept, dummy, casting([summon()], { target: 'cell' }, pups))
      .when(useAbility('spell', { x: 6, y: 6 }))
      .then(spawned({ position: { x: 6, y: 6 } }));
  });

  it('brings only as many as there is room for', () => {
    given(adept, bystander, casting([summon({ count: 8 })], { target: 'self' }, pups), {
      map: ['###', '#..#', '####'],
    })
      .when(useAbility('spell'))
      .then(spawned({ position: { x: 2, y: 1 } }));
  });

  it("puts them on the summoner's side", () => {
    given(adept, but(friend, { team: 'guests' }), dummy, casting([summon()], {}, pups), {
      sides: { heroes: 'good', guests: 'good' },
    })
      .after(useAbility('spell', dummy), endTurn)
      .when(useAbility('spell', monster('pup-1')))
      .thenRefused('invalid-target');
  });
});
