import { useDocumentVisibility } from '@mantine/hooks';
import { ConnectionError } from '@skald/client';
import type { BattleClient, RulesetId, State } from '@skald/client';
import { WHOLE_TRUTH } from '@skald/engine/rules';
import type { Envelope } from '@skald/engine/rules';
import { useEffect, useState } from 'react';
import { Recording } from './recording';
import type { Recordable } from './recording';

/** Events that come within this time of each other are drawn together. */
const BATCH_MS = 30;

export interface Progress {
  /** The latest version recorded, and the latest that has its prose. */
  readonly head: number;
  readonly narrated: number;
  readonly isConnected: boolean;
  readonly error?: unknown;
}

/** Records a battle from its stream, the past and then the present, and fetches the prose of what arrives. */
export function useRecording<R extends RulesetId>(
  battle: BattleClient<R>,
  game: Recordable<R>,
  rulesVersion: number,
): Progress & { readonly recording: Recording<R> } {
  const [recording] = useState(() => new Recording(game, rulesVersion));
  const [progress, setProgress] = useState<Progress>({ head: 0, narrated: 0, isConnected: true });
  // A browser has six connections to a host for all of its tabs, so a hidden tab gives its stream up.
  const isVisible = useDocumentVisibility() === 'visible';

  useEffect(() => {
    if (!isVisible) return;
    const stopper = new AbortController();
    const report = (change: Partial<Progress>): void => {
      if (!stopper.signal.aborted) setProgress((before) => ({ ...before, ...change }));
    };
    void record(battle, recording, stopper.signal, report);
    return () => stopper.abort();
  }, [battle, recording, isVisible]);

  return { ...progress, recording };
}

async function record<R extends RulesetId>(
  battle: BattleClient<R>,
  recording: Recording<R>,
  signal: AbortSignal,
  report: (change: Partial<Progress>) => void,
): Promise<void> {
  let narration = Promise.resolve();
  let batch: ReturnType<typeof setTimeout> | undefined;
  const show = (): void => {
    batch = undefined;
    report({ head: recording.version });
    narration = narration
      .then(() => narrate(battle, recording, signal))
      .then(
        () => report({ narrated: recording.prose.length }),
        (error: unknown) => report({ error }),
      );
  };

  show();
  try {
    const onConnection = (isConnected: boolean): void => report({ isConnected });
    for await (const event of battle.follow({ after: recording.version, signal, onConnection })) {
      recording.push(
        event,
        lacksState(event) ? await wholeStateAt(battle, event.version, signal) : undefined,
      );
      batch ??= setTimeout(show, BATCH_MS);
    }
  } catch (error) {
    report({ error });
  }
}

function lacksState({ type, data }: Envelope): boolean {
  return type === 'StateRevealed' && !('state' in data);
}

/** The battle has ended by then, so any token may read it. */
async function wholeStateAt<R extends RulesetId>(
  battle: BattleClient<R>,
  version: number,
  signal: AbortSignal,
): Promise<State<R>> {
  return (await battle.seenBy(WHOLE_TRUTH).get({ version, signal })).state;
}

async function narrate<R extends RulesetId>(
  battle: BattleClient<R>,
  { prose, version }: Recording<R>,
  signal: AbortSignal,
): Promise<void> {
  while (prose.length < version) {
    try {
      for (const line of await battle.log({ after: prose.length, signal })) {
        prose[line.version - 1] = line.text;
      }
      return;
    } catch (error) {
      // The stream outlasts an outage, and so must its prose.
      if (!(error instanceof ConnectionError)) throw error;
    }
  }
}
