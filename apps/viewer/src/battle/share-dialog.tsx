import { Button, CopyButton, Group, Stack, Text, TextInput } from '@mantine/core';
import type { BattleClient, RulesetId } from '@skald/client';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { keepForLinks, tokenForLinks } from '../access/credentials';
import { Mishap } from '../shell/notices';
import { figure } from '../shell/wording';

interface Props<R extends RulesetId> {
  readonly battle: BattleClient<R>;
  readonly version: number;
  readonly isOperator: boolean;
}

export function ShareDialog<R extends RulesetId>({ battle, version, isOperator }: Props<R>): ReactNode {
  const renewal = useMutation({
    mutationFn: () => battle.replaceToken(),
    onSuccess: (token) => keepForLinks(battle.id, token),
  });
  const token = renewal.data ?? tokenForLinks(battle.id);
  const page = `${location.origin}/battles/${battle.id}`;
  // A browser never sends the fragment to the server.
  const fragment = token === undefined ? '' : `#token=${token}`;
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {token === undefined
          ? 'This tab has no spectator token for the battle, so these links need a token of the reader’s own.'
          : 'Anyone with these links can watch this battle, and do nothing else.'}
      </Text>
      <Link label="The battle" url={`${page}${fragment}`} />
      <Link label={`Event ${figure(version)}`} url={`${page}?version=${version}${fragment}`} />
      {isOperator && (
        <Button variant="default" size="xs" loading={renewal.isPending} onClick={() => renewal.mutate()}>
          Make new spectator links, and revoke the old
        </Button>
      )}
      <Mishap title="No link was made" error={renewal.error} />
    </Stack>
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
