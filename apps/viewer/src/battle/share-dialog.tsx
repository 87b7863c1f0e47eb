import { Alert, Button, CopyButton, Group, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { BattleClient, RulesetId } from '@skald/client';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { keepForLinks } from '../access/tokens';
import { useLinkToken } from '../access/use-link-token';
import type { LinkToken } from '../access/use-link-token';
import { searchWith, useAddress } from '../shell/address';
import { Loading, Mishap } from '../shell/notices';
import { figure } from '../shell/wording';

interface Props<R extends RulesetId> {
  readonly battle: BattleClient<R>;
  readonly version: number;
  readonly isOperator: boolean;
}

export function ShareDialog<R extends RulesetId>({ battle, version, isOperator }: Props<R>): ReactNode {
  const link = useLinkToken(battle.id);
  return (
    <Stack gap="sm">
      {link.isPending && <Loading what="the links" />}
      {link.isSuccess && <Links battleId={battle.id} version={version} {...link.data} />}
      <Mishap title="The links could not be checked" error={link.error} onRetry={link.refetch} />
      {isOperator && <Renewal battle={battle} />}
    </Stack>
  );
}

function Links({
  battleId,
  version,
  status,
  token,
}: Readonly<{ battleId: string; version: number }> & LinkToken): ReactNode {
  const [params] = useAddress();
  const page = `${location.origin}/battles/${battleId}`;
  const onScreen = searchWith(params, { version: String(version), token: null });
  // A browser never sends the fragment to the server.
  const fragment = token === undefined ? '' : `#token=${token}`;
  return (
    <>
      {status === 'dead' && (
        <Alert color="yellow" p="sm" title="This tab’s spectator link no longer works">
          It was replaced somewhere else, and the server cannot show the new one again.
        </Alert>
      )}
      <Text size="sm" c="dimmed">
        {status === 'alive'
          ? 'Anyone with these links can watch this battle, and do nothing else.'
          : 'This tab has no spectator token for the battle, so these links need a token of the reader’s own.'}
      </Text>
      <Link label="The battle" url={`${page}${fragment}`} />
      <Link label={`Event ${figure(version)}, as on screen`} url={`${page}${onScreen}${fragment}`} />
    </>
  );
}

function Renewal<R extends RulesetId>({ battle }: Pick<Props<R>, 'battle'>): ReactNode {
  const [isAsking, { open, close }] = useDisclosure();
  const renewal = useMutation({
    mutationFn: () => battle.replaceToken(),
    onSuccess(token) {
      keepForLinks(token);
      close();
    },
  });
  return (
    <>
      <Button variant="default" size="xs" aria-expanded={isAsking} onClick={isAsking ? close : open}>
        {isAsking ? 'Keep the old links' : 'Make new spectator links…'}
      </Button>
      {isAsking && (
        <Alert color="yellow" p="sm" title="Revoke the old links?">
          Every spectator link to this battle will stop working, and whoever is watching by one is cut off.
          <Button
            display="block"
            mt="xs"
            size="xs"
            loading={renewal.isPending}
            // The dialog grows as it asks, which may bring this button under the second click of a double click.
            onClick={({ detail: clicks }) => clicks < 2 && renewal.mutate()}
          >
            Revoke them, and make new ones
          </Button>
        </Alert>
      )}
      <Mishap title="No link was made" error={renewal.error} />
    </>
  );
}

function Link({ label, url }: Readonly<{ label: string; url: string }>): ReactNode {
  return (
    <Group gap="xs" align="flex-end" wrap="nowrap">
      <TextInput flex={1} label={label} value={url} readOnly onFocus={({ target }) => target.select()} />
      {isSecureContext && (
        <CopyButton value={url}>
          {({ copied, copy }) => (
            <Button w={90} px={0} onClick={copy}>
              {copied ? 'Copied' : 'Copy'}
            </Button>
          )}
        </CopyButton>
      )}
    </Group>
  );
}
