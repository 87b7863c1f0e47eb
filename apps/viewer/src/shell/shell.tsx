import { ActionIcon, Button, Loader, Modal, Tooltip } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconKey } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, NavLink, Outlet, useMatch, useNavigation } from 'react-router';
import { forgetTokens, useHasTokens } from '../access/credentials';
import { TokenForm } from '../access/token-form';
import logo from './logo.svg';
import classes from './shell.module.css';

export function Shell(): ReactNode {
  const [isAsking, { open, close }] = useDisclosure();
  const hasTokens = useHasTokens();
  const isLoading = useNavigation().state === 'loading';
  const isBalance = useMatch('/balance') !== null;
  return (
    <>
      <header className={classes.bar}>
        <Link to="/" className={classes.brand}>
          <img src={logo} alt="" width={26} height={26} />
          Skald
        </Link>
        <nav className={classes.links}>
          <Link to="/" aria-current={isBalance ? undefined : 'page'}>
            Battles
          </Link>
          <NavLink to="/balance">Balance</NavLink>
          <a href="/docs">API</a>
        </nav>
        {isLoading && <Loader size="xs" mr={6} role="status" aria-label="Loading the page" />}
        <Tooltip label="Tokens">
          <ActionIcon variant={hasTokens ? 'light' : 'default'} size="lg" aria-label="Tokens" onClick={open}>
            <IconKey size={18} />
          </ActionIcon>
        </Tooltip>
      </header>
      <Modal opened={isAsking} onClose={close} title="Use a token">
        <TokenForm onDone={close} />
        {hasTokens && (
          <Button variant="subtle" color="gray" fullWidth mt="xs" onClick={forgetTokens}>
            Forget this tab’s tokens
          </Button>
        )}
      </Modal>
      <main>
        <Outlet />
      </main>
    </>
  );
}
