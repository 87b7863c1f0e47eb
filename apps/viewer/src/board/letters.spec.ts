import { lettersOf } from './letters';

const letters = (...names: string[]) => [...lettersOf(names.map((name) => ({ id: name, name }))).values()];

it('tells namesakes apart by their numbers', () => {
  expect(letters('Goblin', 'Goblin 2', 'Orc Archer 12')).toEqual(['Go', 'Go2', 'OA12']);
});

it('gives a later kind other letters, which all of that kind share', () => {
  expect(letters('Giant Spider', 'Goblin Shaman', 'Goblin', 'Goblin Shaman 2')).toEqual([
    'GS',
    'Go',
    'Gb',
    'Go2',
  ]);
});
