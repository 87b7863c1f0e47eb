import { workingsOf } from './workings';

describe("an event's workings", () => {
  it('are the dice and each factor of tactics damage', () => {
    const dice = { notation: '2d8', rolls: [5, 3], total: 8 };
    const factors = [{ source: 'combo', sourceId: 'elemental-burst', multiplier: 2 }];
    expect(workingsOf({ dice, base: 8, factors, resistance: -50 })).toEqual({
      throws: [{ label: '2d8', faces: [5, 3] }],
      terms: [
        { label: 'Base', value: '8' },
        { label: 'Resistance', value: '-50%' },
        { label: 'Elemental burst', value: '×2' },
      ],
    });
  });

  it('do not hold a d20 to the total that it needs with its bonus', () => {
    expect(workingsOf({ roll: 9, bonus: 3, needed: 10 }).throws).toEqual([{ label: 'Roll', faces: [9] }]);
  });

  it('are both dice of a disadvantage, what gave it, and cover', () => {
    const edges = [{ source: 'status', sourceId: 'blinded', value: 'disadvantage' }];
    expect(workingsOf({ roll: 4, rolls: [17, 4], edge: 'disadvantage', edges, cover: 2 })).toEqual({
      throws: [{ label: 'Disadvantage', faces: [17, 4], dropped: [0] }],
      terms: [
        { label: 'Cover', value: '2' },
        { label: 'Blinded', value: 'disadvantage' },
      ],
    });
  });

  it('are the dropped, exploded and extra dice of damage, and what a shield took', () => {
    const dice = { notation: '2d6!kh1', rolls: [6, 2, 1], dropped: [2], exploded: [0] };
    const extraDamage = [{ source: 'class', sourceId: 'rogue', value: '1d6' }];
    expect(workingsOf({ dice, extraDamage, absorbed: 5 })).toEqual({
      throws: [{ label: '2d6!kh1', faces: [6, 2, 1], dropped: [2], exploded: [0] }],
      terms: [
        { label: 'Absorbed', value: '5' },
        { label: 'Rogue', value: '+1d6' },
      ],
    });
  });

  it('say how a save went, and what a chance needed', () => {
    expect(workingsOf({ roll: 9, bonus: 0, saved: false }).terms).toContainEqual({
      label: 'Save',
      value: 'failed',
    });
    expect(workingsOf({ chance: { sides: 10, roll: 7, atMost: 3 } }).throws).toEqual([
      { label: 'd10', faces: [7], atMost: 3 },
    ]);
  });

  it('are the groups, rerolls, modifiers and rules of a wargame defense', () => {
    const groups = [{ ap: 1, needed: 4, rolls: [2, 5], rerolled: [6] }];
    const modifiers = [{ source: 'cover', value: 1 }];
    const rules = [{ rule: 'Poison', step: 'defense', kind: 'reroll' }];
    expect(workingsOf({ groups, modifiers, rules })).toEqual({
      throws: [
        { label: 'AP 1', faces: [2, 5], needed: 4 },
        { label: 'Rerolled', faces: [6] },
      ],
      terms: [
        { label: 'Cover', value: '+1' },
        { label: 'Rules', value: 'Poison' },
      ],
    });
  });
});
