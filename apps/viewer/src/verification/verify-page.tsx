import { Button, Container, FileButton, Paper, Stack, Text, Title } from '@mantine/core';
import { IconFileCheck } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { WatchedBattle } from '../battle/watched-battle';
import '../charts/battle-charts';
import { useAddress } from '../shell/address';
import { Loading, Mishap } from '../shell/notices';
import { KeyForm } from './key-form';
import { useOpenedFile } from './opened-file';
import { sourceInFile } from './source';
import type { Source } from './source';
import { useOpenFile } from './use-file-drop';
import { verifier, verifierFailure } from './verifier';

async function sourceIn(file: File): Promise<Source> {
  const read = await Promise.race([verifier.read(new Uint8Array(await file.arrayBuffer())), verifierFailure]);
  if (typeof read === 'string') throw new Error(read);
  return { ...sourceInFile(read), fileName: file.name };
}

/** Replays and verifies an export. All that it needs is loaded with the page, the charts too, so it asks no server for anything. */
export function VerifyPage(): ReactNode {
  const serial = useAddress()[0].get('file');
  const opened = useOpenedFile();
  const file = String(opened?.serial) === serial ? opened?.file : undefined;
  const open = useOpenFile();
  const reading = useQuery({
    queryKey: ['file', serial, file !== undefined],
    queryFn: () => (file ? sourceIn(file) : null),
    gcTime: 0,
    staleTime: Infinity,
    structuralSharing: false,
  });

  if (reading.data) {
    return <WatchedBattle source={reading.data} role="spectator" onRestart={() => void reading.refetch()} />;
  }
  if (file && reading.isPending) return <Loading what={file.name} />;
  return (
    <Container size={640} py="xl">
      <title>Verify · Skald</title>
      <Stack>
        <Title order={1} size="h2">
          Verify an export
        </Title>
        <Mishap title={`${file?.name ?? 'The file'} cannot be replayed`} error={reading.error} />
        <Paper className="panel" p="xl" style={{ borderStyle: 'dashed', borderWidth: 2 }}>
          <Stack align="center" ta="center" gap="sm">
            <IconFileCheck size={40} stroke={1.4} color="var(--gold)" aria-hidden />
            <Text fw={600}>
              {serial !== null && !file
                ? 'A file is not kept when the page is loaded again. Drop it here once more.'
                : 'Drop a battle’s export here'}
            </Text>
            <Text size="sm" c="dimmed" maw={420}>
              This page replays it and checks every roll by itself. The file is sent nowhere, and no token is
              needed.
            </Text>
            <FileButton
              inputProps={{ 'aria-label': 'Export file' }}
              onChange={(chosen) => chosen && open(chosen)}
            >
              {(props) => <Button {...props}>Choose a file…</Button>}
            </FileButton>
          </Stack>
        </Paper>
        <Paper className="panel" p="md">
          <KeyForm />
        </Paper>
      </Stack>
    </Container>
  );
}
