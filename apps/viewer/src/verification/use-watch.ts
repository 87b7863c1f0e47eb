import { useDocumentVisibility } from '@mantine/hooks';
import type { BattleOpening } from '@skald/engine/rules';
import { useEffect, useEffectEvent, useState } from 'react';
import type { Recording } from '../replay/recording';
import type { Source } from './source';
import { useTrustedKeys } from './use-trusted-keys';
import { Watch } from './watch';
import type { Watched } from './watch';

export interface Watching extends Watched {
  readonly source: Source;
  readonly watch: Watch;
}

export function useWatch(
  source: Source,
  recordingOf: (opening: BattleOpening) => Recording,
): Watching | undefined {
  const [keys] = useTrustedKeys();
  const [watching, setWatching] = useState<Watching>();
  const start = useEffectEvent(
    () =>
      new Watch(source, keys, recordingOf, (watched, watch) => setWatching({ ...watched, source, watch })),
  );
  useEffect(() => {
    const watch = start();
    return () => watch.close();
  }, [source]);

  const watch = watching?.watch;
  useEffect(() => watch?.trust(keys), [watch, keys]);
  // A browser has six connections to a host for all of its tabs, so a hidden tab gives its stream up.
  const isVisible = useDocumentVisibility() === 'visible';
  useEffect(() => {
    if (!isVisible) return;
    const stopper = new AbortController();
    void watch?.follow(stopper.signal);
    return () => stopper.abort();
  }, [watch, isVisible]);

  return watching?.source === source ? watching : undefined;
}
