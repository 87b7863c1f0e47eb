import { Inject } from '@nestjs/common';
import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { contentDocumentSchema, exportHeading } from '@skald/engine';
import type { BattleOpening, ContentDocument } from '@skald/engine';
import type { EventStore } from '@skald/event-store';
import { parseEnvelope } from '../battles/log/replay';
import { BattleReader } from '../battles/reading/battle-reader';
import type { OpenBattle } from '../battles/reading/open-battle';
import { readContentText } from '../content/stored-content';
import { EVENT_STORE } from '../injection';
import { claimOf, OPERATOR } from '../requests/caller';
import { SpareTime } from '../scheduling/spare-time';
import { exportText } from './export-text';
import { survey } from './survey';

const NO_CONTENT: ContentDocument = { ruleset: '', formatVersion: 0, definitions: {} };

/**
 * A battle as it is stored, in an export's form, whether or not it can be loaded. Nothing is signed for it. It is for the
 * operator alone, since a damaged log cannot be cut down to a view.
 */
export class ExportEvidence extends Query<AsyncIterable<string>> {
  constructor(readonly battleId: string) {
    super();
  }
}

@QueryHandler(ExportEvidence)
export class ExportEvidenceHandler implements IQueryHandler<ExportEvidence> {
  constructor(
    private readonly reader: BattleReader,
    @Inject(EVENT_STORE) private readonly store: EventStore,
    private readonly spareTime: SpareTime,
  ) {}

  async execute({ battleId }: ExportEvidence): Promise<AsyncIterable<string>> {
    const battle = this.reader.open(OPERATOR, battleId);
    const { lifecycle, version, hasSecrets } = await survey(battle, battleId);
    const parts = {
      heading: exportHeading(hasSecrets ? { hasSecrets } : {}),
      content: await this.contentOf(lifecycle.opening),
      pages: quotedPages(battle, version),
    };
    return exportText(parts, () => this.spareTime.step(claimOf(OPERATOR, battleId)));
  }

  private async contentOf(opening: BattleOpening | undefined): Promise<string> {
    const text = (opening && (await readContentText(this.store, opening.contentHash))) ?? '';
    return contentDocumentSchema.safeParse(parseEnvelope(text)).success ? text : JSON.stringify(NO_CONTENT);
  }
}

/** A stored text that is not a JSON object goes in as a string, so that the file can be read whatever was done to it. */
async function* quotedPages(battle: OpenBattle, until: number): AsyncGenerator<{ data: string }[]> {
  for await (const page of battle.evidence(until)) {
    yield page.map(({ data }) => ({ data: parseEnvelope(data) ? data : JSON.stringify(data) }));
  }
}
