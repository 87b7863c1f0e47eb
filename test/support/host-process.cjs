// The other side of host.ts: one process that runs the built commands and servers, having loaded them only once.
const { runCommandLine } = require('../../dist/apps/cli/src/run');

const servers = new Map();
let lastCommand = Promise.resolve();

/** A command has the process's environment, folder, output and exit code to itself, so they take turns. */
async function runAlone({ args, env, cwd }) {
  const output = { stdout: '', stderr: '' };
  const { env: ownEnv } = process;
  process.env = { ...ownEnv, ...env };
  process.chdir(cwd);
  process.exitCode = 0;
  for (const name of Object.keys(output)) process[name].write = (text) => ((output[name] += text), true);
  try {
    await runCommandLine(args);
  } catch (error) {
    output.stderr += error.stack;
    process.exitCode = 1;
  }
  for (const name of Object.keys(output)) delete process[name].write;
  process.env = ownEnv;
  return { code: process.exitCode, ...output };
}

const TASKS = {
  run: (task) => (lastCommand = lastCommand.then(() => runAlone(task))),
  async serve({ id, env }) {
    const { readSettings } = require('../../dist/src');
    const { serve } = require('../../dist/apps/cli/src/store');
    const settings = readSettings(env);
    const logger = require('pino')(
      { level: settings.logLevel, formatters: { level: (level) => ({ level }) } },
      { write: (line) => process.send({ id, line }) },
    );
    servers.set(id, await serve(settings, logger));
    return { id, url: servers.get(id).url };
  },
  stop: ({ server }) => servers.get(server).stop(),
};

process.on('message', (task) =>
  TASKS[task.kind](task).then(
    (result) => process.send({ id: task.id, result }),
    (error) => process.send({ id: task.id, error: error.stack }),
  ),
);
process.on('disconnect', () => process.exit());
