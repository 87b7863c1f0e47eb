import { Button, Code, Container, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';

export function NotFound(): ReactNode {
  const { pathname } = useLocation();
  return (
    <Container size={480} py={64} ta="center">
      <title>No such page · Skald</title>
      <Title order={1} size="h2">
        There is no such page
      </Title>
      <Text c="dimmed" my="md">
        Nothing is at <Code>{pathname}</Code>. The address may be mistyped or cut short.
      </Text>
      <Button component={Link} to="/">
        Go to the battles
      </Button>
    </Container>
  );
}
