import { Inject, Injectable } from '@nestjs/common';
import type { EventStore } from '@skald/event-store';
import { battleIdOf } from '../battles/log/battle-log';
import { EVENT_STORE, READ_MODELS } from '../injection';
import { Erasures } from '../projections/erasures';
import { Projector } from '../projections/projector';
import { simulationIdOf, SimulationRecords, simulationStream } from '../simulations/simulation-records';
import { isMarker, unlessGone } from '../storage/markers';
import type { ReadModels } from '../storage/read-models';
import { readWhole } from '../storage/read-stream';
import { retryingConflicts } from '../storage/stream-queue';
import { BattleEraser } from './battle-eraser';
import { UNRECORDED } from './mentions.projection';

export interface Trail {
  readonly battleIds: string[];
  readonly simulationIds: string[];
}

/** A character's traces outside its own ledger: its battles, their forks, and simulations of either. */
@Injectable()
export class Traces {
  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    @Inject(READ_MODELS) private readonly db: ReadModels,
    private readonly battles: BattleEraser,
    private readonly simulations: SimulationRecords,
    private readonly erasures: Erasures,
    private readonly projector: Projector,
  ) {
    erasures.handle('simulation');
  }

  /** `name` finds it in the simulations that did not record their characters, and a namesake's with it. */
  async find(characterId: string, name: string | undefined): Promise<Trail> {
    await this.projector.reachHead();
    const streams = await this.streamsOf(characterId);
    const simulationIds = streams.flatMap((stream) => simulationIdOf(stream) ?? []);
    for (const id of (await this.streamsOf(UNRECORDED)).flatMap((stream) => simulationIdOf(stream) ?? [])) {
      const combatants = (await this.simulations.read(id).catch(unlessGone))?.report?.combatants;
      if (combatants?.some((one) => one.id === characterId || one.name === name)) simulationIds.push(id);
    }
    return { battleIds: streams.flatMap((stream) => battleIdOf(stream) ?? []), simulationIds };
  }

  /** Refuses now what `sweep` would refuse halfway. */
  async prepare({ battleIds }: Trail): Promise<void> {
    for (const battleId of battleIds) await this.battles.prepare(battleId);
  }

  /** It looks again until it finds nothing new, since a battle can be forked or simulated until its turn comes. */
  async sweep(characterId: string, name: string | undefined): Promise<void> {
    const swept = new Set<string>();
    for (let before = -1; swept.size > before;) {
      before = swept.size;
      const trail = await this.find(characterId, name);
      await this.erase(trail);
      for (const id of [...trail.battleIds, ...trail.simulationIds]) swept.add(id);
    }
  }

  private async erase({ battleIds, simulationIds }: Trail): Promise<void> {
    for (const battleId of battleIds) await this.battles.eraseUnlessAtStake(battleId).catch(unlessGone);
    for (const simulationId of simulationIds) {
      await retryingConflicts(() => this.eraseSimulation(simulationId));
    }
  }

  private async eraseSimulation(id: string): Promise<void> {
    const last = (await readWhole(this.store, simulationStream(id))).at(-1);
    if (!last) return;
    await this.erasures.finish(
      isMarker(last) ? last : await this.erasures.mark({ kind: 'simulation', id }, last.version),
    );
  }

  private async streamsOf(characterId: string): Promise<string[]> {
    const rows = await this.db
      .selectFrom('mentions')
      .select('stream')
      .where('character_id', '=', characterId)
      .orderBy('stream')
      .execute();
    return rows.map(({ stream }) => stream);
  }
}
