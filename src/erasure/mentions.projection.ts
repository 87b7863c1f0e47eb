import { Injectable } from '@nestjs/common';
import { battleStartedSchema } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import { Rosters } from '../battles/commands/rosters';
import { battleIdOf } from '../battles/log/battle-log';
import { parseEnvelope } from '../battles/log/replay';
import { Projects } from '../projections/projector';
import type { Batch, Projection } from '../projections/projector';
import { simulationIdOf } from '../simulations/simulation-records';
import type { SimulationRequest } from '../simulations/simulation-records';
import { streamOfErased } from '../storage/markers';
import type { Erased } from '../storage/markers';
import type { ReadModels } from '../storage/read-models';
import { insertRows } from '../storage/select-rows';

/** Stands for the characters of a simulation by Skald 0.1.0, which did not record them. */
export const UNRECORDED = '';

/** Which streams hold each character's name. Unlike the battle list, it has the forks that were cut short too. */
@Injectable()
@Projects({ readsOthers: false })
export class MentionsProjection implements Projection {
  constructor(private readonly rosters: Rosters) {}

  apply(db: ReadModels, { events }: Batch): Promise<void> {
    const rows = events.flatMap((event) =>
      this.characterIdsIn(event).map((characterId) => ({ character_id: characterId, stream: event.stream })),
    );
    return insertRows(db, 'mentions', { character_id: 'text', stream: 'text' }, rows);
  }

  async forget(db: ReadModels, erased: readonly Erased[]): Promise<void> {
    await db.deleteFrom('mentions').where('stream', 'in', erased.map(streamOfErased)).execute();
  }

  private characterIdsIn({ stream, type, version, data }: StoredEvent): readonly string[] {
    if (version === 1 && simulationIdOf(stream) !== undefined) {
      return (parseEnvelope(data) as SimulationRequest | undefined)?.characterIds ?? [UNRECORDED];
    }
    if (type !== 'BattleStarted' || battleIdOf(stream) === undefined) return [];
    const opening = battleStartedSchema.safeParse(parseEnvelope(data)).data?.data;
    return (opening && this.rosters.of(opening.ruleset).characterIdsOf(opening.setup)) ?? [];
  }
}
