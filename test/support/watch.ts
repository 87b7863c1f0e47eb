import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './processes';

/** The test's side of watched.mjs. */
export class Watch {
  private readonly folder = tempFolder({ calls: '' });
  readonly env = { SKALD_RULESETS: join(__dirname, 'watched.mjs'), SKALD_TEST_WATCH: this.folder };

  /** The thread of each call of a rule since `forget`. */
  threadsOf(rule: string): string[] {
    const calls = readFileSync(join(this.folder, 'calls'), 'utf8').split('\n');
    return calls.filter((call) => call.startsWith(`${rule} `)).map((call) => call.split(' ')[1]);
  }

  forget(): void {
    writeFileSync(join(this.folder, 'calls'), '');
  }

  async during<Result>(mishap: `${'hold' | 'slow' | 'fail'}-${string}`, work: () => Promise<Result>) {
    writeFileSync(join(this.folder, mishap), '');
    return work().finally(() => rmSync(join(this.folder, mishap)));
  }
}

/** A battle of it. One with ballast has a state that large. */
export function watchedBattle({ ballast = 0, blue = 'client', red = 'client' } = {}) {
  const teams = [
    { id: 'red', controller: red },
    { id: 'blue', controller: blue },
  ];
  return { ruleset: 'watched', setup: { ballast, teams } };
}
