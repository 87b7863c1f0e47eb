import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Host } from './host';
import { spawnNode, tempFolder } from './processes';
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

export const CARD_DUEL = join(ROOT, 'examples/rulesets/card-duel.mjs');
export const TIC_TAC_TOE = join(ROOT, 'examples/rulesets/tic-tac-toe.mjs');

/** A folder with these files, in which `skald` is this checkout. */
export function projectWith(files: Record<string, unknown>): string {
  const project = tempFolder(files);
  mkdirSync(join(project, 'node_modules'), { recursive: true });
  symlinkSync(ROOT, join(project, 'node_modules/skald'));
  return project;
}

/** Runs an ES module that may import `skald`, and returns the JSON that it prints. */
export async function runModule(source: string, files: Record<string, unknown> = {}) {
  const { output, exited } = spawnNode([join(projectWith({ ...files, 'main.mjs': source }), 'main.mjs')], {});
  if ((await exited) !== 0) throw new Error(output.stderr);
  return JSON.parse(output.stdout);
}

/** An ES module that may import `skald`, as one script for a browser. */
export async function bundled(source: string, files: Record<string, unknown> = {}): Promise<string> {
  const lib = JSON.stringify({ entry: 'main.mjs', formats: ['iife'], name: 'unused' });
  const project = projectWith({
    ...files,
    'main.mjs': source,
    'vite.config.mjs': `export default { build: { lib: { ...${lib}, fileName: () => 'main.js' } } };`,
  });
  const vite = join(ROOT, 'node_modules/vite/bin/vite.js');
  const { output, exited } = spawnNode([vite, 'build', project, '--logLevel=warn'], {});
  // Vite warns of each built-in that it has to leave out.
  expect([await exited, output]).toEqual([0, { stdout: '', stderr: '' }]);
  return readFileSync(join(project, 'dist/main.js'), 'utf8');
}

/** What the compiler says of files in a project that has Skald installed. */
export async function typeErrors(files: Record<string, string>, options = {}): Promise<string> {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'nodenext',
    target: 'es2023',
    types: [],
    ...options,
  };
  const project = projectWith({ ...files, 'tsconfig.json': { compilerOptions } });
  const compiler = [require.resolve('typescript/lib/tsc.js')];
  return (await promisify(execFile)(process.execPath, compiler, { cwd: project }).catch((failure) => failure))
    .stdout;
}
