import { adept, casting, damage, dummy, given, monsterEntry, statusEntry, useAbility } from '../testing';

describe('in a fight where nobody had a trigger or a passive, one that is gained acts within the command', () => {
  const aura = { radius: 3, affects: 'everyone', statusId: 'branded' };
  const entries = {
    monsters: [monsterEntry('beacon', { aura })],
    statuses: [statusEntry('glowing', { aura })],
  };

  it.each([
    { type: 'apply-status', statusId: 'glowing' },
    { type: 'summon', monsterId: 'beacon' },
    { type: 'transform', monsterId: 'beacon', on: 'target' },
  ])('by $type', (effect) => {
    // The damage comes first, so that the board has been searched and found plain.
    const scene = given(adept, dummy, casting([damage('1'), effect], {}, entries)).when(
      useAbility('spell', dummy),
    );
    expect(scene.of(adept).statuses).toMatchObject([{ statusId: 'branded', heldByAura: true }]);
  });
});
