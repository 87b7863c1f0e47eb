import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Mounts a disk that can really be filled on an empty folder. Returns the function that unmounts it. */
export function mountSmallDisk(folder: string, megabytes: number): () => void {
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', folder], { stdio: 'ignore' });
  return () => void spawnSync('umount', ['--lazy', folder]);
}

/** Mounting takes privileges. */
export function canMount(): boolean {
  const trial = mkdtempSync(join(tmpdir(), 'skald-mount-'));
  try {
    mountSmallDisk(trial, 1)();
    return true;
  } catch {
    return false;
  } finally {
    rmSync(trial, { recursive: true });
  }
}
