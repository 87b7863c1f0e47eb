import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually } from '../libs/event-store/src/testing/eventually';
import { Http } from './http';
import { DIST } from './product';

const scratch = mkdtempSync(join(tmpdir(), 'skald-bench-'));
const running = new Set<ChildProcess>();

process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

export const newFolder = () => mkdtempSync(join(scratch, 'run-'));

async function start(args: string[], env: Record<string, string> = {}) {
  const log = join(newFolder(), 'log');
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('SKALD_'));
  const child = spawn(process.execPath, args, {
    env: { ...Object.fromEntries(inherited), ...env },
    stdio: ['ignore', openSync(log, 'w'), 'inherit'],
  });
  running.add(child);
  const url = await eventually(() => /"url":"([^"]+)"/.exec(readFileSync(log, 'utf8'))![1]);
  const http = new Http(url, env.SKALD_API_KEY);
  const stop = async () => {
    http.close();
    child.kill();
    await once(child, 'exit');
    running.delete(child);
  };
  return { url, http, stop };
}

/** As it ships: durable commits, validation, the hash chain and the request log all on. */
export async function startSkald(env: Record<string, string> = {}) {
  const data = newFolder();
  const profile = process.env.BENCH_PROFILES
    ? ['--cpu-prof', `--cpu-prof-dir=${process.env.BENCH_PROFILES}`]
    : [];
  return {
    data,
    ...(await start(
      [...profile, join(DIST, 'apps/cli/src/main.js'), 'serve', '--port', '0', '--data', data],
      env,
    )),
  };
}

export function startPeer(script: string, ...args: string[]) {
  return start([...process.execArgv, join(__dirname, 'peers', script), ...args]);
}
