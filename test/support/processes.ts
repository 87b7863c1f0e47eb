import { execFileSync, spawn } from 'node:child_process';
import type { ChildProcess, StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export type Env = Record<string, string>;

const processes = new Set<ChildProcess>();
const folders: string[] = [];

/** A new folder with these files in it. `cleanUp` removes it. */
export function tempFolder(files: Record<string, unknown> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), 'skald-test-'));
  folders.push(folder);
  for (const [name, body] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body, null, 2),
    );
  }
  return folder;
}

/** A named pipe that gives this JSON to one reader, as a shell's `<(…)` does. */
export function pipeOf(body: unknown): string {
  const folder = tempFolder({ body });
  execFileSync('mkfifo', ['pipe'], { cwd: folder });
  track(spawn('cp', ['body', 'pipe'], { cwd: folder }));
  return join(folder, 'pipe');
}

function track(child: ChildProcess): void {
  processes.add(child);
  child.once('exit', () => processes.delete(child));
}

/** Starts Node with none of the caller's own settings. `cleanUp` kills it. */
export function spawnNode(args: string[], env: Env, stdio: StdioOptions = 'pipe') {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('SKALD_'));
  const child = spawn(process.execPath, args, {
    env: { ...Object.fromEntries(inherited), ...env },
    cwd: tempFolder(),
    stdio,
  });
  track(child);
  const output = { stdout: '', stderr: '' };
  child.stdout!.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr!.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const exited = once(child, 'close').then(([code]) => code as number | null);
  const stop = (signal: NodeJS.Signals) => (child.kill(signal), exited);
  return { child, output, exited, stop };
}

export async function cleanUp(): Promise<void> {
  await Promise.all([...processes].map((child) => (child.kill('SIGKILL'), once(child, 'exit'))));
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}
