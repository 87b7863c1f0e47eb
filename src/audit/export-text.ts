import type { ExportHeading, Receipt } from '@skald/engine';

/** By code points, since each piece is encoded by itself. */
const CONTENT_PIECE = /.{1,32768}/gsu;

interface Parts {
  readonly heading: ExportHeading;
  /** This and each event are JSON texts. */
  readonly content: string;
  readonly pages: AsyncIterable<readonly { readonly data: string }[]>;
  /** Asked for once the last event is known. */
  readonly receiptAfter?: (last: string) => Receipt | undefined;
}

/** An export's JSON, in pieces. Each event has a line of its own, so that it can be searched and compared. */
export async function* exportText(
  { heading, content, pages, receiptAfter }: Parts,
  pause: () => Promise<void>,
): AsyncGenerator<string> {
  yield `${JSON.stringify(heading).slice(0, -1)},\n"content":`;
  for (const [piece] of content.matchAll(CONTENT_PIECE)) {
    await pause();
    yield piece;
  }
  yield ',\n"events":[';
  let last = '';
  for await (const page of pages) {
    yield (last === '' ? '\n' : ',\n') + page.map(({ data }) => data).join(',\n');
    last = page.at(-1)?.data ?? last;
  }
  const receipt = receiptAfter?.(last);
  yield receipt ? `\n],\n"receipt":${JSON.stringify(receipt)}}\n` : '\n]}\n';
}
