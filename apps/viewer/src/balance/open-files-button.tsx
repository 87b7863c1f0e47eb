import { Button, FileButton } from '@mantine/core';
import { decodeText } from '@skald/engine/content/decode-text';
import { IconFolderOpen } from '@tabler/icons-react';
import { useRef } from 'react';
import type { ReactNode } from 'react';

/** The server reads no longer request, and a much longer text would hang its box. */
const MAX_MEBIBYTES = 4;

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

interface Props {
  /** The field that it fills. */
  readonly field: string;
  readonly multiple?: boolean;
  readonly onRead: (files: readonly TextFile[]) => void;
  readonly onFailure: (reason: string) => void;
}

async function read(file: File): Promise<TextFile> {
  const { name, size } = file;
  if (size > MAX_MEBIBYTES * 2 ** 20) throw new Error(`${name} is over ${MAX_MEBIBYTES} MiB.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${name} could not be read.`);
  });
  const text = decodeText(new Uint8Array(bytes));
  if (typeof text !== 'string') throw new Error(`${name}, line ${text.line}: ${text.detail}.`);
  return { name, text };
}

/** Opens text files, in the encodings that the server and the command line read. */
export function OpenFilesButton({ field, multiple = false, onRead, onFailure }: Props): ReactNode {
  const reset = useRef<() => void>(null);
  const label = multiple ? 'Open files' : 'Open a file';
  function open(chosen: File | File[] | null): void {
    const files = [chosen ?? []].flat();
    if (files.length === 0) return;
    Promise.all(files.map(read)).then(onRead, (error: unknown) => onFailure((error as Error).message));
    // Otherwise the same file could not be opened again after an edit.
    reset.current?.();
  }
  return (
    <FileButton multiple={multiple} onChange={open} resetRef={reset}>
      {(props) => (
        <Button
          {...props}
          size="compact-xs"
          variant="subtle"
          leftSection={<IconFolderOpen size={14} />}
          aria-label={`${label}: ${field}`}
        >
          {label}
        </Button>
      )}
    </FileButton>
  );
}
