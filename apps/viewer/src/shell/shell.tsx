import { ActionIcon, Modal, Tooltip } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconKey } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, Outlet, useLocation, useNavigation } from 'react-router';
import { useTokens } from '../access/tokens';
import { TokensDialog } from '../access/tokens-dialog';
import { useFileDrop } from '../verification/use-file-drop';
import logo from './logo.svg';
import classes from './shell.module.css';
import { capitalised } from './wording';

const SECTIONS = ['battles', 'characters', 'audit', 'balance', 'verify'];
const HOME = 'battles';

export function Shell(): ReactNode {
  const [isAsking, { open, close }] = useDisclosure();
  const hasTokens = useTokens(({ held }) => held.length > 0);
  useFileDrop();
  const isLoading = useNavigation().state === 'loading';
  const current = useLocation().pathname.split('/')[1] || HOME;
  return (
    <>
      <header className={classes.bar}>
        <Link to="/" className={classes.brand}>
          <img src={logo} alt="" width={26} height={26} />
          Skald
        </Link>
        <nav className={classes.links}>
          {SECTIONS.map((section) => (
            <Link
              key={section}
              to={section === HOME ? '/' : `/${section}`}
              aria-current={section === current ? 'page' : undefined}
            >
              {capitalised(section)}
            </Link>
          ))}
          <a href="/docs">API</a>
        </nav>
        {isLoading && <div className={classes.loading} role="status" aria-label="Loading the page" />}
        <Tooltip label="Tokens">
          <ActionIcon variant={hasTokens ? 'light' : 'default'} size="lg" aria-label="Tokens" onClick={open}>
            <IconKey size={18} />
          </ActionIcon>
        </Tooltip>
      </header>
      <Modal opened={isAsking} onClose={close} title="Use a token">
        <TokensDialog onDone={close} />
      </Modal>
      <main>
        <Outlet />
      </main>
    </>
  );
}
