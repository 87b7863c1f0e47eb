import { join } from 'node:path';
import { spawnNode, tempFolder } from './processes';
import type { Env } from './processes';

type Answer = { id: number; line?: string; result?: unknown; error?: string };

/** These act as a process starts, so each set of them has a host of its own. */
const isOfProcess = ([name]: [string, string]) => name === 'NODE_OPTIONS' || name.startsWith('SKALD_TEST_');

const hosts = new Map<string, Host>();

/**
 * A process that a test file's commands and servers share. Starting one takes seconds, nearly all of them to load
 * code. A test of what a process itself does, with its signals, exit or memory, starts one of its own.
 */
export class Host {
  private readonly process;
  private tasks = 0;

  private constructor(env: Env) {
    this.process = spawnNode([join(__dirname, 'host-process.cjs')], env, ['pipe', 'pipe', 'pipe', 'ipc']);
    this.process.child.setMaxListeners(0);
  }

  static for(env: Env): Host {
    const own = Object.entries(env).filter(isOfProcess);
    const key = JSON.stringify(own);
    const { killed, connected } = hosts.get(key)?.process.child ?? {};
    if (killed || !connected) hosts.set(key, new Host(Object.fromEntries(own)));
    return hosts.get(key)!;
  }

  run(args: string[], env: Env) {
    return this.ask<{ code: number; stdout: string; stderr: string }>({
      kind: 'run',
      args,
      env,
      cwd: tempFolder(),
    });
  }

  /** SIGKILL kills the host, and its other servers with it. Any other signal stops this one. */
  async serve(env: Env) {
    const output = { stdout: '', stderr: '' };
    const { id, url } = await this.ask<{ id: number; url: string }>(
      { kind: 'serve', env },
      (line) => (output.stdout += line),
    );
    const stop = (signal: NodeJS.Signals) =>
      signal === 'SIGKILL'
        ? this.process.stop(signal)
        : this.ask({ kind: 'stop', server: id }).then(() => null);
    return { url, output, stop };
  }

  private ask<Result>(task: object, onLine?: (line: string) => unknown): Promise<Result> {
    const { child, exited, output } = this.process;
    const id = ++this.tasks;
    return new Promise((resolve, reject) => {
      child.on('message', ({ id: answered, line, result, error }: Answer) => {
        if (answered !== id) return;
        if (line !== undefined) onLine?.(line);
        else if (error !== undefined) reject(new Error(error));
        else resolve(result as Result);
      });
      void exited.then(() => reject(new Error(`The host stopped: ${output.stderr}`)));
      child.send({ ...task, id }, (error) => error && reject(error));
    });
  }
}
