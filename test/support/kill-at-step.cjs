// Kills its own process at a prune's nth step: halfway through a file, or just after a change to one or to the store.
const files = require('node:fs/promises');
const { SqliteEventStore } = require('../../dist/libs/event-store/src/sqlite/sqlite-event-store');

let steps = 0;
const step = () => ++steps === Number(process.env.SKALD_TEST_KILL_AT) && process.kill(process.pid, 'SIGKILL');

for (const [owner, name] of [
  [files, 'rename'],
  [SqliteEventStore.prototype, 'append'],
  [SqliteEventStore.prototype, 'truncate'],
]) {
  const change = owner[name];
  owner[name] = async function (...given) {
    await change.apply(this, given);
    step();
  };
}

const { writeFile } = files;
files.writeFile = async (path, pieces, options) => {
  async function* halting() {
    let written = 0;
    for await (const piece of pieces) {
      yield piece;
      if (++written === 2) step();
    }
  }
  await writeFile(path, halting(), options);
  step();
};
