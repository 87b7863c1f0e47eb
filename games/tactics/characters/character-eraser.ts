import { Inject, Injectable } from '@nestjs/common';
import type { EventStore, StoredEvent } from '@skald/event-store';
import {
  accepted,
  Erasures,
  EVENT_STORE,
  gone,
  lastMarker,
  parseEnvelope,
  retryingConflicts,
  Traces,
  TrueOrFalse,
} from '@skald/server/for-games';
import { characterEventSchema, whileInBattle } from '@skald/tactics';
import type { ErasedCharacter } from './character-schemas';
import { Characters, characterStream } from './characters';
import { Settlements } from './settlements';

export class EraseCharacterDto {
  @TrueOrFalse('Also erase its battles, their forks and its simulations, which hold its name too')
  readonly battles?: 'true' | 'false';
}

/** A character's marker says whether its battles go too, so that any server can finish what another began. */
@Injectable()
export class CharacterEraser {
  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    private readonly characters: Characters,
    private readonly settlements: Settlements,
    private readonly traces: Traces,
    private readonly erasures: Erasures,
  ) {
    erasures.handle('character', async (characterId, { data }) => {
      if (data.withBattles) await traces.sweep(characterId, await this.nameOf(characterId));
    });
  }

  /** For one that is erased already, it erases any battles that are asked for, and is refused if there are none. */
  async erase(characterId: string, withBattles: boolean): Promise<ErasedCharacter> {
    const earlier = await lastMarker(this.store, characterStream(characterId));
    if (!earlier) await this.requireFree(characterId);
    const name = await this.nameOf(characterId);
    const trail = withBattles
      ? await this.traces.find(characterId, name)
      : { battleIds: [], simulationIds: [] };
    await this.traces.prepare(trail);

    if (earlier && withBattles) await this.traces.sweep(characterId, name);
    await this.erasures.finish(earlier ?? (await this.mark(characterId, withBattles)));
    await this.erasures.forgotten();
    if (earlier && trail.battleIds.length + trail.simulationIds.length === 0) throw gone(earlier);
    return { characterId, ...trail };
  }

  private mark(id: string, withBattles: boolean): Promise<StoredEvent> {
    return retryingConflicts(async () =>
      this.erasures.mark(
        { kind: 'character', id },
        await this.requireFree(id),
        withBattles ? { withBattles } : {},
      ),
    );
  }

  /** Returns its version. */
  private async requireFree(characterId: string): Promise<number> {
    await this.settlements.reclaim(characterId);
    return this.characters.read(characterId, ({ character, version }) =>
      accepted(whileInBattle(character) ?? version),
    );
  }

  private async nameOf(characterId: string): Promise<string | undefined> {
    const [first] = await this.store.read(characterStream(characterId), 0, 1);
    const created = characterEventSchema.safeParse(first && parseEnvelope(first.data)).data;
    return created?.type === 'CharacterCreated' ? created.data.name : undefined;
  }
}
