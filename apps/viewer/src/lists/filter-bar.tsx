import { Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconFilter } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useAddress } from '../shell/address';
import classes from './lists.module.css';

interface Props {
  /** The parameters of the address that the fields set. */
  readonly names: readonly string[];
  /** The field that a narrow screen shows while the others are folded away. */
  readonly main: ReactNode;
  readonly children: ReactNode;
}

export function FilterBar({ names, main, children }: Props): ReactNode {
  const [params, change] = useAddress();
  const inUse = names.filter((name) => params.has(name));
  const [isOpen, { toggle }] = useDisclosure(inUse.length > 0);
  return (
    <div role="search" className={classes.filters} data-folded={isOpen ? undefined : ''}>
      <div className={classes.main}>
        {main}
        <Button
          variant="default"
          hiddenFrom="xs"
          leftSection={<IconFilter size={14} />}
          aria-expanded={isOpen}
          onClick={toggle}
        >
          Filters{inUse.length > 0 && ` (${inUse.length})`}
        </Button>
      </div>
      {children}
      {inUse.length > 0 && (
        <Button
          variant="default"
          onClick={() => change(Object.fromEntries(names.map((name) => [name, null])))}
        >
          Clear filters
        </Button>
      )}
    </div>
  );
}
