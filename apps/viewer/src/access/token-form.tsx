import { Button, PasswordInput, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { useMatch, useNavigate } from 'react-router';
import { sentence } from '../shell/wording';
import { tryToken } from './credentials';
import { battleOf, isTokenShaped, preferToken } from './tokens';

interface Props {
  /** Why the server turned the last token down. */
  readonly refusal?: string | undefined;
  readonly onDone?: () => void;
}

export function TokenForm({ refusal, onDone }: Props): ReactNode {
  const [text, setText] = useState('');
  const shown = useMatch('/battles/:battleId')?.params.battleId;
  const navigate = useNavigate();
  // It is tried before it is kept, so that a slip of the finger costs the tab nothing.
  const trial = useMutation({
    mutationFn: (tried: string) => tryToken(tried),
    onSuccess(_, taken) {
      const battleId = battleOf(taken);
      preferToken(taken);
      if (battleId !== undefined && battleId !== shown) void navigate(`/battles/${battleId}`);
      onDone?.();
    },
  });
  const token = text.trim();

  function fault(): string | undefined {
    if (token === '') return refusal;
    if (!isTokenShaped(token)) return 'A token is printable ASCII, with no spaces.';
    return trial.error && trial.variables === token ? sentence(trial.error.message) : undefined;
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        trial.mutate(token);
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
          error={fault()}
          errorProps={{ role: 'alert' }}
        />
        <Button type="submit" disabled={!isTokenShaped(token)} loading={trial.isPending}>
          Use token
        </Button>
      </Stack>
    </form>
  );
}
