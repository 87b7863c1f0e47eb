import { compareContents } from './compare-contents';

const KINDS = [
  { name: 'monsters', idField: 'id' },
  { name: 'levels', idField: 'level' },
];
const orc = { id: 'orc', health: 40, tags: ['green'], effects: [{ dice: '1d6' }, { dice: '1d8' }] };
const fieldsOf = (changed: object) =>
  compareContents(KINDS, { monsters: [orc] }, { monsters: [changed] }).flatMap(({ fields }) => fields);

describe('comparing contents', () => {
  it('finds nothing in entries that differ only in the order of their keys', () => {
    expect(fieldsOf(Object.fromEntries(Object.entries(orc).reverse()))).toEqual([]);
  });

  it("tells added and removed entries by their kind's own id field", () => {
    expect(compareContents(KINDS, { monsters: [orc] }, { levels: [{ level: 2 }] })).toEqual([
      { kind: 'monsters', id: 'orc', before: orc, after: undefined, fields: [] },
      { kind: 'levels', id: '2', before: undefined, after: { level: 2 }, fields: [] },
    ]);
  });

  it('gives every field that changed, came or went, and a list of another length whole', () => {
    const effects = [{ dice: '1d6' }, { dice: '2d8' }];
    expect(fieldsOf({ id: 'orc', tags: ['big', 'green'], effects, constructor: 1 })).toEqual([
      { path: 'health', before: 40, after: undefined },
      { path: 'tags', before: ['green'], after: ['big', 'green'] },
      { path: 'effects[1].dice', before: '1d8', after: '2d8' },
      { path: 'constructor', before: undefined, after: 1 },
    ]);
  });
});
