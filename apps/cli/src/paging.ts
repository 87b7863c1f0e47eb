import type { Page } from '@skald/client';

const LIMIT = 1000;

/** Every item of a list that comes in pages. The first page has no cursor. */
export async function everyItem<Item, Cursor>(
  pageAt: (cursor: Cursor | undefined, limit: number) => Promise<Page<Item, Cursor>>,
): Promise<Item[]> {
  const items: Item[] = [];
  for (let cursor: Cursor | null | undefined; cursor !== null;) {
    const page = await pageAt(cursor, LIMIT);
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}
