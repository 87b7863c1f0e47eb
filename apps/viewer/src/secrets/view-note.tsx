import { Text } from '@mantine/core';
import { SPECTATORS, WHOLE_TRUTH } from '@skald/engine/rules';
import type { Audience } from '@skald/engine/rules';
import { IconEye } from '@tabler/icons-react';
import { use } from 'react';
import type { ReactNode } from 'react';
import { LimitedTo } from './audience';
import { ShownView } from './views';

/** Says how much of a battle with secrets the stage shows. */
export function ViewNote(): ReactNode {
  const [view, audience] = [use(ShownView), use(LimitedTo)];
  if (view === undefined) return null;
  return (
    <Text size="xs" c="dimmed" px="sm" role="note">
      <IconEye size={12} style={{ verticalAlign: -2 }} aria-hidden /> {noteOn(view, audience)}
    </Text>
  );
}

function noteOn(view: string, audience: Audience | undefined): string {
  if (view === WHOLE_TRUTH) return 'The whole truth, with every side’s secrets.';
  if (audience === undefined) return `All is revealed at the end. Go back for what ${view} saw.`;
  return audience === SPECTATORS
    ? 'Spectators are shown only what every side sees.'
    : `Only what is seen by ${audience}.`;
}
