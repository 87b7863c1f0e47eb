import { Badge, Button, Group, Stack, Text } from '@mantine/core';
import { scopeOf, teamOfSeat } from '@skald/client';
import type { ReactNode } from 'react';
import { useMatch } from 'react-router';
import { shortId } from '../shell/wording';
import { TokenForm } from './token-form';
import { forgetToken, forgetTokens, tokenFor, useTokens } from './tokens';

export function TokensDialog({ onDone }: { readonly onDone: () => void }): ReactNode {
  const tokens = useTokens((all) => all);
  const inUse = tokenFor(tokens, useMatch('/battles/:battleId')?.params.battleId);
  const { held, forLinks, refused } = tokens;
  return (
    <Stack gap="sm">
      <TokenForm onDone={onDone} />
      {held.length > 0 && (
        <Stack component="ul" aria-label="Held by this tab" gap={6} m={0} p={0}>
          {held.map((token) => (
            <Group component="li" key={token} gap="xs" wrap="nowrap">
              <Text size="sm" flex={1}>
                {describe(token)}
              </Text>
              {refused.includes(token) ? (
                <Badge color="red" flex="none">
                  Refused
                </Badge>
              ) : (
                token === inUse && <Badge flex="none">In use here</Badge>
              )}
              <Button
                size="compact-xs"
                variant="default"
                flex="none"
                aria-label={`Forget: ${describe(token)}`}
                onClick={() => forgetToken(token)}
              >
                Forget
              </Button>
            </Group>
          ))}
        </Stack>
      )}
      {held.length + forLinks.length > 0 && (
        <Button variant="default" onClick={forgetTokens}>
          Forget this tab’s tokens
        </Button>
      )}
    </Stack>
  );
}

function describe(token: string): string {
  const scope = scopeOf(token);
  if (scope.role === 'operator') return 'The operator’s key';
  const teamId = teamOfSeat(token);
  return `${teamId === undefined ? 'Spectator' : `Seat of ${teamId}`} in battle ${shortId(scope.battleId)}`;
}
