import { everyItem } from './paging';

it('reads a list to its last page, past an empty one and a cursor of 0', async () => {
  const pages = new Map([
    [undefined, { items: ['a', 'b'], next: 0 }],
    [0, { items: [], next: 7 }],
    [7, { items: ['c'], next: null }],
  ]);
  expect(await everyItem(async (cursor: number) => pages.get(cursor))).toEqual(['a', 'b', 'c']);
});
