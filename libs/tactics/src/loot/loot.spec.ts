import { CommittedDice, Seed } from '@skald/engine';
import { resolve } from '@skald/engine/testing';
import { Fight } from '../battle/fight';
import { tactics } from '../ruleset';
import { dropLoot } from './drops';
import {
  ability,
  at,
  but,
  collectLoot,
  concede,
  damage,
  endTurn,
  event,
  given,
  goblin,
  hero,
  mage,
  monster,
  monsterEntry,
  ogre,
  orc,
  rolling,
  skeleton,
  useAbility,
  useItem,
  withContent,
} from '../testing';

const adept = hero('adept');
const gold = (amount) => ({ currencyId: 'gold', minAmount: amount, maxAmount: amount });
const content = withContent({
  abilities: [ability('slay', 'cell', [damage('999')], { area: { radius: 0, affects: 'everyone' } })],
  monsters: [
    monsterEntry('chest', {
      lootTable: {
        currencyDrops: [gold(10)],
        entries: [
          { itemId: 'health_potion' },
          { itemDefinitionId: 'dagger', minQuantity: 2, maxQuantity: 2 },
        ],
      },
    }),
    monsterEntry('traitor', { abilityIds: ['slay'] }),
    monsterEntry('miser', {
      lootTable: {
        maxDrops: 1,
        entries: [
          { itemId: 'dagger', weight: 1 },
          { itemId: 'mace', weight: 3, maxQuantity: 6 },
        ],
      },
    }),
  ],
});
const chest = monster('chest');
const survivor = at(9, 9, ogre);
const slay = (target) => useAbility('slay', target);
const slain = (target, dice = {}) => given(adept, target, survivor, content).when(slay(target), dice);
const chestLoot = {
  currency: { gold: 10 },
  items: [
    { itemId: 'health_potion', quantity: 1 },
    { itemId: 'dagger', quantity: 2 },
  ],
};

describe('a drop', () => {
  it('rolls each currency and item on its own', () => {
    slain(goblin, { d100: [80, 16], d11: [11] }).then(
      event('LootDropped', { combatantId: 'goblin', teamId: 'heroes', currency: { gold: 15 }, items: [] }),
    );
    slain(skeleton, { d100: [90, 30], d13: [1] }).then(
      event('LootDropped', { currency: { gold: 8 }, items: [{ itemId: 'bone_dust', quantity: 1 }] }),
    );
    slain(orc, { d16: [1], d100: [25, 11, 5] }).then(
      event('LootDropped', {
        currency: { gold: 10 },
        items: [{ itemId: 'health_potion' }, { itemId: 'orcish_helm' }],
      }),
    );
    slain(goblin, { d100: [81, 16] })
      .then(event('NothingDropped'))
      .thenNo('LootDropped');
  });

  it("multiplies chances and currency by the tier's multiplier, but not quantities", () => {
    slain(but(skeleton, { tierId: 'elite' }), { d13: [3], d100: [90] }).then(
      event('LootDropped', { currency: { gold: 30 }, items: [{ quantity: 1 }] }),
    );
  });

  it('keeps at most maxDrops entries, drawn by weight', () => {
    slain(monster('miser'), { d4: [1] }).then(event('LootDropped', { items: [{ itemId: 'dagger' }] }));
    slain(monster('miser'), { d4: [2], d6: [5] }).then(
      event('LootDropped', { items: [{ itemId: 'mace', quantity: 5 }] }),
    );
  });

  it('comes from a shared table, such as the shipped one that keeps 2', () => {
    const { events } = given(adept, monster('imp'), content).after(slay(monster('imp')));
    expect(events.find(({ type }) => type === 'LootDropped').data).toMatchObject({
      items: { length: 2 },
      rolls: { length: 5 },
    });
  });

  it('falls as often as its chances say', () => {
    const { state, content: compiled } = given(mage, but(goblin, { tierId: 'named' }), at(5, 5, orc));
    const dice = new CommittedDice(Seed.fromText('drops'), 'dice', 1, '');
    const runs = 10_000;
    const averages = (combatant) => {
      const stage = { ...state };
      resolve(tactics, { state: stage, content: compiled, dice }, (resolution) => {
        for (let run = 0; run < runs; run++) {
          dropLoot(new Fight(resolution), { combatant, creditedTeamId: 'heroes' });
        }
      });
      const { currency, items } = stage.loot.heroes;
      return {
        gold: currency.gold / runs / 100,
        ...Object.fromEntries(items.map(({ itemId, quantity }) => [itemId, quantity / runs])),
      };
    };
    const near = (value) => expect.closeTo(value, 1.6);
    expect(averages(state.combatants[1])).toEqual({ gold: near(0.2), health_potion: near(0.3) });
    expect(averages(state.combatants[2])).toEqual({
      gold: near(0.175),
      health_potion: near(0.25),
      iron_sword: near(0.1),
      orcish_helm: near(0.05),
    });
  });

  it('does not follow a defeat by its own side', () => {
    given(at(3, 3, monster('traitor')), orc, mage, content)
      .when(slay(orc))
      .then(event('CombatantDefeated', { creditedTeamId: null }))
      .thenNo('LootDropped', 'ExperienceAwarded');
  });
});

describe('loot during the fight', () => {
  it('lies there until a hero of its team takes it on its turn, for free', () => {
    const scene = slain(chest);
    expect(scene.state.loot.heroes).toEqual(chestLoot);
    scene
      .after(endTurn)
      .when(collectLoot())
      .thenRefused('not-a-hero')
      .when(collectLoot({ actorId: 'adept' }))
      .thenRefused('not-your-turn')
      .after(endTurn)
      .when(collectLoot())
      .then(event('LootCollected', { combatantId: 'adept', ...chestLoot }))
      .when(collectLoot())
      .thenRefused('nothing-to-collect')
      .when(useItem('health_potion'), rolling({ d6: [1, 1, 1, 1] }))
      .then(event('ItemUsed'));
    expect(scene.of(adept)).toMatchObject({ currency: { gold: 10 }, items: [{ itemId: 'dagger' }] });
  });

  it('can be taken one item at a time', () => {
    const scene = slain(chest)
      .when(collectLoot({ itemId: 'mace' }))
      .thenRefused('nothing-to-collect')
      .after(collectLoot({ itemId: 'Dagger' }));
    expect(scene.state.loot.heroes).toMatchObject({
      currency: { gold: 10 },
      items: [{ itemId: 'health_potion' }],
    });
  });

  it('cannot be given up yet', () => {
    slain(chest).when({ type: 'close', teamId: 'heroes' }).thenRefused('battle-not-ended');
  });
});

describe('loot after the fight', () => {
  const rival = at(5, 5, but(adept, { id: 'rival', team: 'rivals' }));
  const second = at(6, 6, but(chest, { id: 'second' }));
  const bothLooted = (setting = {}) =>
    given(adept, rival, chest, second, survivor, content, setting).after(slay(chest), endTurn, slay(second));

  it('keeps the battle open until any hero of the winner has taken it', () => {
    given(adept, at(5, 5, mage), chest, content)
      .when(slay(chest))
      .then(event('BattleEnded'))
      .thenNo('BattleClosed')
      .when(collectLoot({ actorId: 'mage', itemId: 'dagger' }))
      .thenNo('BattleClosed')
      .when(collectLoot({ actorId: 'adept' }))
      .then(event('LootCollected'), event('BattleClosed'));
  });

  it("is all the winner's, whoever it fell to", () => {
    bothLooted()
      .after(concede('monsters'), endTurn, slay(rival))
      .when(collectLoot({ actorId: 'rival' }))
      .thenRefused('nothing-to-collect')
      .when(collectLoot({ actorId: 'adept' }))
      .then(
        event('LootCollected', { fromTeamId: 'heroes' }),
        event('LootCollected', { fromTeamId: 'rivals' }),
        event('BattleClosed'),
      );
  });

  it("is each team's own after a draw, and can be given up", () => {
    bothLooted({ maxRounds: 1 })
      .after(endTurn, endTurn)
      .when(collectLoot({ actorId: 'rival' }))
      .then(event('LootCollected', { fromTeamId: 'rivals' }))
      .thenNo('BattleClosed')
      .when({ type: 'close', teamId: 'rivals' })
      .thenRefused('nothing-to-collect')
      .when({ type: 'close', teamId: 'heroes' })
      .then(event('LootAbandoned'), event('BattleClosed'));
  });

  it('is taken at once by a bot team', () => {
    given(adept, chest, content, { bots: ['heroes'] })
      .when(slay(chest))
      .then(event('BattleEnded'), event('LootCollected', chestLoot), event('BattleClosed'));
  });

  it('stays lying when the winner has no hero', () => {
    slain(chest).when(concede('heroes')).then(event('BattleClosed')).thenNo('LootCollected');
  });
});
