export interface Page<Item, Cursor> {
  readonly items: readonly Item[];
  /** Where the next page starts, or null after the last. */
  readonly next: Cursor | null;
}

/** A list that the server gives in pages. Iterate over it for every item, or take one page. */
export class Listing<
  Item,
  Cursor,
  Whole extends Page<Item, Cursor> = Page<Item, Cursor>,
> implements AsyncIterable<Item> {
  constructor(
    /** The first page, or the one at a `next`. */
    readonly page: (cursor?: Cursor) => Promise<Whole>,
  ) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<Item> {
    let page = await this.page();
    yield* page.items;
    while (page.next !== null) {
      page = await this.page(page.next);
      yield* page.items;
    }
  }

  async all(): Promise<Item[]> {
    const items: Item[] = [];
    for await (const item of this) items.push(item);
    return items;
  }
}
