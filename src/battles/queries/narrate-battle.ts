import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { logLine, proseOf } from '@skald/engine';
import type { Ruleset } from '@skald/engine';
import type { Caller } from '../../requests/caller';
import { BattleReader } from '../reading/battle-reader';
import type { FoldedEvent } from '../reading/open-battle';

/** The fight as text, a line for each event after a version. It comes in pieces, since a fight can be long. */
export class NarrateBattle extends Query<AsyncIterable<string>> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
    readonly after = 0,
    readonly view?: string,
  ) {
    super();
  }
}

@QueryHandler(NarrateBattle)
export class NarrateBattleHandler implements IQueryHandler<NarrateBattle> {
  constructor(private readonly reader: BattleReader) {}

  async execute({ caller, battleId, after, view }: NarrateBattle): Promise<AsyncIterable<string>> {
    const battle = this.reader.open(caller, battleId, view);
    const head = await battle.head();
    const { compiled } = await battle.contentOf(head);
    return battle.inTurn(linesOf(battle.foldedPages(head, after), battle.rulesOf(head), compiled));
  }
}

async function* linesOf(
  pages: AsyncIterable<Iterable<FoldedEvent>>,
  ruleset: Ruleset,
  content: unknown,
): AsyncGenerator<string> {
  for await (const page of pages) {
    const lines = Array.from(page, ({ envelope, state }) =>
      logLine(envelope.version, proseOf(ruleset, content, state, envelope)),
    );
    yield lines.join('');
  }
}
