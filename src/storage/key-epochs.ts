import { Inject, Injectable } from '@nestjs/common';
import { sha256 } from '@skald/engine';
import { VersionConflict } from '@skald/event-store';
import type { EventStore } from '@skald/event-store';
import { EVENT_STORE } from '../injection';
import { asRejection } from '../requests/as-rejection';
import type { Epoch, Idempotency } from '../requests/idempotency';
import { invalidField, Rejection } from '../requests/rejection';
import type { RejectionKind } from '../requests/rejection';

/** The refusals that rest on what is stored, and so might not be given a moment later. */
const OF_THE_MOMENT: readonly RejectionKind[] = ['refused', 'conflict', 'not-found', 'forbidden'];
const PAGE = 1000;

/**
 * Makes the refusal of a retry final. An earlier try may be held up anywhere, and arrive when it would be accepted, so
 * the key's epoch is closed and the retry is decided once more. A try that found the epoch open had read its stream by
 * then. If that stream is unchanged, the second decision is the same as its own; if not, its append fails.
 */
@Injectable()
export class KeyEpochs {
  constructor(@Inject(EVENT_STORE) private readonly store: EventStore) {}

  /** `decide` refuses by throwing, and has to call `requireOpen` between its reads and its append. It `isLast` once the epoch is closed. */
  decideFinally<Result>(
    idempotency: Idempotency | undefined,
    decide: (idempotency: Idempotency | undefined, isLast: boolean) => Promise<Result>,
  ): Promise<Result> {
    const epoch = idempotency?.epoch;
    if (!idempotency || !epoch?.isRetry) return decide(idempotency, true);
    return decide(idempotency, false).catch(async (error: unknown) => {
      const rejection = asRejection(error);
      if (!rejection || !OF_THE_MOMENT.includes(rejection.kind)) throw error;
      await this.close(idempotency, epoch);
      return decide({ ...idempotency, epoch: { ...epoch, number: epoch.number + 1 } }, true);
    });
  }

  async requireOpen(idempotency: Idempotency | undefined): Promise<void> {
    if (!idempotency?.epoch) return;
    const { epoch } = idempotency;
    const stream = streamOf(idempotency, epoch);
    if (!(await this.store.hasEventsAfter(stream, epoch.number))) return;
    const last = (await this.store.read(stream, epoch.number, PAGE)).at(-1);
    if (last) throw closed(last.version);
  }

  private async close(idempotency: Idempotency, epoch: Epoch): Promise<void> {
    try {
      await this.store.append(streamOf(idempotency, epoch), epoch.number, [
        { type: 'EpochClosed', data: '{}' },
      ]);
    } catch (error) {
      if (!(error instanceof VersionConflict)) throw error;
      throw error.currentVersion > epoch.number
        ? closed(error.currentVersion)
        : invalidField('Idempotency-Epoch', `must be ${error.currentVersion} for this key`);
    }
  }
}

/** Its version is the key's present epoch. */
function streamOf({ keyHash }: Idempotency, { target }: Epoch): string {
  return `epochs-${sha256(keyHash + target)}`;
}

function closed(currentEpoch: number): Rejection {
  const detail = `a retry with this key was refused; to use the key again, send Idempotency-Epoch: ${currentEpoch}`;
  return new Rejection('conflict', 'epoch-closed', detail, { currentEpoch });
}
