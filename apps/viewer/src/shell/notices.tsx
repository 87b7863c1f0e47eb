import { Alert, Button, Container, Loader, Paper, Stack, Text, Title } from '@mantine/core';
import { SkaldError } from '@skald/client';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { TokenForm } from '../access/token-form';
import { sentence } from './wording';

export function Loading({ what }: { readonly what: string }): ReactNode {
  return (
    <Stack align="center" gap="xs" p="xl" role="status">
      <Loader size="sm" />
      <Text size="sm" c="dimmed">
        Loading {what}…
      </Text>
    </Stack>
  );
}

export function Empty({ title, children }: Readonly<{ title: string; children: ReactNode }>): ReactNode {
  return (
    <Stack align="center" ta="center" gap={4} p="xl">
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" maw={420}>
        {children}
      </Text>
    </Stack>
  );
}

interface FailureProps {
  readonly title: string;
  readonly error: unknown;
  readonly onRetry?: () => unknown;
}

function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** Something that failed, beside what still works. Without an error it shows nothing. */
export function Mishap({ title, error, onRetry }: FailureProps): ReactNode {
  if (!error) return null;
  return (
    <Alert color="red" title={title} icon={<IconAlertTriangle />} p="sm" flex="none">
      {messageOf(error)}
      {onRetry && (
        <Button display="block" mt="xs" size="xs" variant="default" onClick={() => void onRetry()}>
          Try again
        </Button>
      )}
    </Alert>
  );
}

export function needsToken(error: unknown): error is SkaldError {
  return error instanceof SkaldError && (error.status === 401 || error.code === 'forbidden');
}

/** A failure that leaves a page nothing to show. When a token would help, it asks for one. */
export function Failure(props: FailureProps): ReactNode {
  const { error } = props;
  return (
    <Container size={480} py={64}>
      {needsToken(error) ? (
        <Paper className="panel" p="lg">
          <Title order={1} size="h3" mb="sm">
            This page needs a token
          </Title>
          <TokenForm refusal={error.code === 'token-required' ? undefined : messageOf(error)} />
        </Paper>
      ) : (
        <Mishap {...props} />
      )}
    </Container>
  );
}
