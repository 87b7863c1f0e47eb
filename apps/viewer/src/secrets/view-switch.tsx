import { Button, Menu } from '@mantine/core';
import { WHOLE_TRUTH } from '@skald/engine/rules';
import { IconCheck, IconChevronDown, IconEye } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { useAddress } from '../shell/address';

const SWITCHED = 'switched-view';

interface Props {
  readonly views: readonly string[];
  readonly shown: string;
  /** Undefined while the timeline follows the battle. */
  readonly version: number | undefined;
}

function labelOf(view: string): string {
  return view === WHOLE_TRUTH ? 'The whole truth' : `Seen by ${view}`;
}

export function ViewSwitch({ views, shown, version }: Props): ReactNode {
  const [, change] = useAddress();
  // Another view is another screen, so this button is a new one and has to take the focus back.
  const hasSwitched = useLocation().state === SWITCHED;

  function show(view: string): void {
    if (view === shown) return;
    change({ view, version: version?.toString() }, { state: SWITCHED });
  }

  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <Button
          size="xs"
          variant="light"
          maw={240}
          autoFocus={hasSwitched}
          aria-label={`View: ${labelOf(shown)}`}
          leftSection={<IconEye size={14} />}
          rightSection={<IconChevronDown size={14} />}
        >
          {labelOf(shown)}
        </Button>
      </Menu.Target>
      <Menu.Dropdown maw="90vw">
        {views.map((view) => (
          <Menu.Item
            key={view}
            aria-current={view === shown || undefined}
            leftSection={<IconCheck size={14} opacity={view === shown ? 1 : 0} />}
            onClick={() => show(view)}
          >
            {labelOf(view)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
