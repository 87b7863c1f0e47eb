import { shippedContent } from '@skald/engine/testing';
import { tactics } from '../ruleset';
import { blankCharacter, evolveCharacter } from './character';
import { characterCommandSchema, createCharacter, decideForCharacter } from './commands';
import type { CharacterEvent } from './events';
import { release, reserve, takeRewards } from './rewards';
import type { Reward } from './rewards';

const content = shippedContent(tactics, {
  'currency.json': { currencies: [{ id: 'constructor', name: 'Odd Coin' }] },
}).compiled;

function given(...commands: object[]) {
  const character = blankCharacter();
  const events: CharacterEvent[] = [];
  const ledger = {
    character,
    content,
    emit: (event: CharacterEvent) => (evolveCharacter(character, event), void events.push(event)),
  };
  const when = (command: object) => {
    events.length = 0;
    return (
      decideForCharacter(ledger, characterCommandSchema.parse(command)) ?? events.map(({ type }) => type)
    );
  };
  createCharacter(ledger, { name: 'Sigrun', classId: 'warrior' });
  for (const command of commands) expect(when(command)).toBeInstanceOf(Array);
  return { character, ledger, events, when };
}

const money = (type: string, currencyId: string, amount: number) => ({
  type: `${type}-currency`,
  currencyId,
  amount,
});
const item = (type: string, itemId: string, more = {}) => ({ type, itemId, ...more });
const ARMED = [item('grant-item', 'iron_sword', { quantity: 2 }), item('equip', 'iron_sword')];

describe("a character's commands", () => {
  it('keep each currency apart, down to zero', () => {
    const { character } = given(
      money('grant', 'GOLD', 5),
      money('grant', 'constructor', 2),
      money('spend', 'gold', 5),
    );
    expect(character.currency).toEqual({ gold: 0, constructor: 2 });
  });

  it('take off what a slot held before putting on something else', () => {
    const { when, character } = given(...ARMED, item('grant-item', 'fire_sword'));
    expect(when(item('equip', 'fire_sword'))).toEqual(['ItemUnequipped', 'ItemEquipped']);
    expect(character.equipment).toEqual({ weapon: 'fire_sword' });
    expect([when(item('unequip', 'fire_sword')), character.equipment]).toEqual([['ItemUnequipped'], {}]);
  });

  it('take off an item only when the last of it goes', () => {
    const { when, character } = given(...ARMED);
    expect(when(item('remove-item', 'iron_sword'))).toEqual(['ItemRemoved']);
    expect(when(item('remove-item', 'iron_sword'))).toEqual(['ItemUnequipped', 'ItemRemoved']);
    expect(character).toMatchObject({ items: [], equipment: {} });
  });

  it('stop levelling at the end of the table', () => {
    expect(given({ type: 'grant-experience', amount: 1e12 }).character.level).toBe(20);
  });

  it.each([
    ['insufficient-funds', money('spend', 'gold', 1)],
    ['unknown-currency', money('grant', 'glod', 1)],
    ['unknown-currency', money('spend', 'glod', 1)],
    ['unknown-item', item('grant-item', 'excalibur')],
    ['not-enough-items', item('remove-item', 'iron_sword', { quantity: 3 })],
    ['not-enough-items', item('equip', 'fire_sword')],
    ['not-equippable', item('equip', 'bone_dust')],
    ['already-equipped', item('equip', 'iron_sword')],
    ['not-equipped', item('unequip', 'bone_dust')],
  ])('are refused with %s, and change nothing', (code, command) => {
    const { when, events } = given(...ARMED, item('grant-item', 'bone_dust'));
    expect([when(command), events]).toMatchObject([{ code }, []]);
  });

  it('say that an item which was won under other content is not defined here', () => {
    const { when, ledger } = given();
    ledger.emit({ type: 'ItemGranted', data: { itemId: 'runic_axe', quantity: 1 } });
    expect(when(item('equip', 'runic_axe'))).toMatchObject({
      code: 'not-equippable',
      detail: expect.stringContaining('does not define runic_axe'),
    });
  });

  it('stop granting before a total could lose precision', () => {
    const { when } = given(...Array(1000).fill(money('grant', 'gold', 1e12)));
    expect(when(money('grant', 'gold', 1))).toMatchObject({ code: 'over-limit' });
  });

  it('leave its kit alone while it is in a battle, but not its purse', () => {
    const { when, ledger } = given(...ARMED, money('grant', 'gold', 5));
    reserve(ledger, 'b');
    release(ledger, 'an earlier battle');
    for (const type of ['remove-item', 'equip', 'unequip']) {
      expect(when(item(type, 'iron_sword'))).toMatchObject({ code: 'character-in-battle' });
    }
    expect(when(money('spend', 'gold', 5))).toEqual(['CurrencySpent']);
  });
});

describe("a battle's rewards", () => {
  const hero = { combatantId: 'h', characterId: 'c' };
  const REWARDS: Reward[] = [
    { version: 10, type: 'ExperienceAwarded', data: { ...hero, amount: 120 } },
    {
      version: 12,
      type: 'LootCollected',
      data: {
        ...hero,
        fromTeamId: 't',
        currency: { gold: 9 },
        items: [{ itemId: 'health_potion', quantity: 2 }],
      },
    },
    {
      version: 20,
      type: 'ItemUsed',
      data: { actorId: 'h', characterId: 'c', itemId: 'health_potion', targetId: 'h' },
    },
  ];

  it('are taken once, however often they are delivered', () => {
    const { ledger, character } = given();
    reserve(ledger, 'b');
    for (const count of [1, 1, 2, 1, 3, 3, 2]) takeRewards(ledger, 'b', REWARDS.slice(0, count));
    expect(character).toMatchObject({
      experience: 120,
      level: 2,
      currency: { gold: 9 },
      items: [{ itemId: 'health_potion', quantity: 1 }],
    });
  });

  it('do not reach a character that was never reserved for that battle', () => {
    const { ledger, character } = given();
    takeRewards(ledger, 'b', REWARDS);
    expect(character).toMatchObject({ experience: 0, items: [] });
  });
});
