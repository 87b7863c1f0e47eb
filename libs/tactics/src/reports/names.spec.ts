import { combatantNames } from './names';

const cast = (names: Record<string, string>) => Object.entries(names).map(([id, name]) => ({ id, name }));

/** As a view has them, with some of them now out of sight and one never seen. */
function inFog(seen: Record<string, string>, remembered: Record<string, string> = {}) {
  const place = { position: { x: 0, y: 0 }, condition: 'standing', round: 1, turn: 1 } as const;
  const unseen = cast(remembered).map(({ id, name }) => ({ id, teamId: 'b', lastSeen: { name, ...place } }));
  const fog = { unseen: [...unseen, { id: 'lurker', teamId: 'b' }], lookouts: [] };
  return Object.fromEntries(combatantNames({ combatants: cast(seen), fog }));
}

it('renames nobody when a namesake arrives', () => {
  const names = (all: Record<string, string>) => [...combatantNames({ combatants: cast(all) }).values()];
  expect(names({ snatch: 'Goblin' })).toEqual(['Goblin']);
  expect(names({ snatch: 'Goblin', fang: 'Wolf', grab: 'Goblin' })).toEqual(['Goblin', 'Wolf', 'Goblin 2']);
});

describe('in fog of war', () => {
  it('numbers those of a kind by their ids, whoever else has been seen', () => {
    const all = { 'wolf-1': 'Wolf', 'wolf-2': 'Wolf', 'orc-2': 'Elite Orc', 'summons-7': 'Imp' };
    const names = { 'wolf-1': 'Wolf', 'wolf-2': 'Wolf 2', 'orc-2': 'Elite Orc 2', 'summons-7': 'Imp 7' };
    expect(inFog(all)).toEqual(names);
    for (const [id, name] of Object.entries(all)) expect(inFog({ [id]: name })).toEqual({ [id]: names[id] });
  });

  it('leaves a name of its own unnumbered', () => {
    expect(inFog({ 'warrior-2': 'Borin' })).toEqual({ 'warrior-2': 'Borin' });
  });

  it('keeps namesakes apart while one is out of sight, and by their ids if they have no numbers', () => {
    expect(inFog({ 'pack-2': 'Wolf' }, { 'pack-1': 'Wolf' })).toEqual({
      'pack-1': 'Wolf',
      'pack-2': 'Wolf 2',
    });
    expect(inFog({ grey: 'Wolf' }, { lean: 'Wolf' })).toEqual({ grey: 'Wolf (grey)', lean: 'Wolf (lean)' });
  });
});
