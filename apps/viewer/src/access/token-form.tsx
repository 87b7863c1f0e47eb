import { Button, PasswordInput, Stack } from '@mantine/core';
import { scopeOf } from '@skald/client';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { addToken, isTokenShaped, keepForLinks } from './credentials';

interface Props {
  /** Why the server turned the last token down. */
  readonly refusal?: string | undefined;
  readonly onDone?: () => void;
}

export function TokenForm({ refusal, onDone }: Props): ReactNode {
  const [text, setText] = useState('');
  const { battleId } = useParams();
  const navigate = useNavigate();
  const token = text.trim();
  const isMalformed = token !== '' && !isTokenShaped(token);

  function submit(): void {
    const scope = scopeOf(token);
    if (scope.role === 'spectator') keepForLinks(scope.battleId, token);
    addToken(token);
    if (scope.role !== 'operator' && scope.battleId !== battleId) void navigate(`/battles/${scope.battleId}`);
    onDone?.();
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <Stack gap="sm">
        <PasswordInput
          label="Token"
          description="The operator’s key (SKALD_API_KEY), or a battle’s seat or spectator token. It stays in this tab."
          autoComplete="off"
          data-autofocus
          value={text}
          onChange={(event) => setText(event.target.value)}
          error={isMalformed ? 'A token is printable ASCII, with no spaces.' : token === '' && refusal}
        />
        <Button type="submit" disabled={!isTokenShaped(token)}>
          Use token
        </Button>
      </Stack>
    </form>
  );
}
