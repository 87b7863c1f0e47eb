import { Button, FileButton } from '@mantine/core';
import { IconFolderOpen } from '@tabler/icons-react';
import { useRef } from 'react';
import type { ReactNode } from 'react';

/** The server reads no longer list, and a much longer one would hang the text box. */
const MAX_MEBIBYTES = 4;

interface Props {
  /** The field that it fills. */
  readonly field: string;
  readonly onRead: (list: string) => void;
  readonly onFailure: (reason: string) => void;
}

export function ListFileButton({ field, onRead, onFailure }: Props): ReactNode {
  const reset = useRef<() => void>(null);
  function read(file: File | null): void {
    if (!file) return;
    if (file.size > MAX_MEBIBYTES * 2 ** 20) onFailure(`${file.name} is over ${MAX_MEBIBYTES} MiB.`);
    else file.text().then(onRead, () => onFailure(`${file.name} could not be read.`));
    // Otherwise the same file could not be opened again after an edit.
    reset.current?.();
  }
  return (
    <FileButton onChange={read} resetRef={reset}>
      {(props) => (
        <Button
          {...props}
          size="compact-xs"
          variant="subtle"
          leftSection={<IconFolderOpen size={14} />}
          aria-label={`Open a file: ${field}`}
        >
          Open a file
        </Button>
      )}
    </FileButton>
  );
}
