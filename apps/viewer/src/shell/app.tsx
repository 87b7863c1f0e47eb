import { MantineProvider } from '@mantine/core';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { ReactNode } from 'react';
import { createBrowserRouter, RouterProvider, useRouteError } from 'react-router';
import { BattlesPage } from '../battles/battles-page';
import { NotFound } from './not-found';
import { Failure, Loading } from './notices';
import { restingChanges } from './resting-changes';
import { Shell } from './shell';
import { legibleColors, theme } from './theme';

// The client does the retrying. A server on loopback is there even when the browser is offline.
const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

function Crash(): ReactNode {
  return <Failure title="This page broke" error={useRouteError()} onRetry={() => location.reload()} />;
}

const router = createBrowserRouter([
  {
    element: <Shell />,
    children: [
      {
        errorElement: <Crash />,
        hydrateFallbackElement: <Loading what="the viewer" />,
        children: [
          { path: '/', element: <BattlesPage /> },
          {
            path: '/battles/:battleId',
            lazy: async () => ({ Component: (await import('../battle/battle-page')).BattlePage }),
          },
          {
            path: '/characters',
            lazy: async () => ({ Component: (await import('../characters/characters-page')).CharactersPage }),
          },
          {
            path: '/characters/:characterId',
            lazy: async () => ({ Component: (await import('../characters/character-page')).CharacterPage }),
          },
          {
            path: '/audit',
            lazy: async () => ({ Component: (await import('../audit/audit-page')).AuditPage }),
          },
          {
            path: '/balance',
            lazy: async () => ({ Component: (await import('../balance/balance-page')).BalancePage }),
          },
          {
            path: '/verify',
            lazy: async () => ({ Component: (await import('../verification/verify-page')).VerifyPage }),
          },
          { path: '*', element: <NotFound /> },
        ],
      },
    ],
  },
]);

const nonce = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? '';

export function App(): ReactNode {
  // Not before `RouterProvider` has subscribed, since only the first to do so is told what it has missed.
  useEffect(() => restingChanges.follow(router), []);
  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={legibleColors}
      defaultColorScheme="auto"
      getStyleNonce={() => nonce}
    >
      <QueryClientProvider client={queries}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </MantineProvider>
  );
}
