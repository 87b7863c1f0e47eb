import { join } from 'node:path';
import { Host } from './host';
import { spawnNode } from './processes';
import type { Env } from './processes';

export { cleanUp, type Env, pipeOf, tempFolder } from './processes';

export const ROOT = join(__dirname, '../..');
const MAIN = join(ROOT, 'dist/apps/cli/src/main.js');

/** Starts the built `skald` command. */
export function spawnSkald(args: string[], env: Env = {}, nodeFlags: string[] = []) {
  return spawnNode([...nodeFlags, MAIN, ...args], env);
}

/** Runs a command to its end, in a process of its own. */
export async function skaldProcess(args: string[], env: Env = {}) {
  const { output, exited } = spawnSkald(args, env);
  const code = await exited;
  return { code, ...output };
}

/** Runs a command to its end, in the test file's host. */
export function skald(args: string[], env: Env = {}) {
  return Host.for(env).run(args, env);
}

/** Settings that make the command, and its workers, run a script of this folder first. */
export function preloading(script: string): Env {
  return { NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, script))}` };
}
