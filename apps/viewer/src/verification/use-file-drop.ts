import { useWindowEvent } from '@mantine/hooks';
import { useNavigate } from 'react-router';
import { openFile } from './opened-file';

export function useOpenFile(): (file: File) => void {
  const navigate = useNavigate();
  return (file) => void navigate(`/verify?file=${openFile(file)}`);
}

/** An export may be dropped on any page. */
export function useFileDrop(): void {
  const open = useOpenFile();
  useWindowEvent('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  useWindowEvent('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    // A field that takes files has had it.
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    open(file);
  });
}
