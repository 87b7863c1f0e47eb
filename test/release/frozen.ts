import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { SKALD_VERSION } from '../../src/package-root';
import { ROOT } from '../support/skald';

const RELEASES = join(ROOT, 'test/golden/releases');

/** One kind of record that each release leaves behind, as JSON that `zcat` shows. */
export class Frozen<Value> {
  constructor(private readonly name: string) {}

  get releases(): string[] {
    const versions = existsSync(RELEASES) ? readdirSync(RELEASES) : [];
    return versions.filter((version) => existsSync(this.fileOf(version)));
  }

  read(version: string): Value {
    return JSON.parse(gunzipSync(readFileSync(this.fileOf(version))).toString());
  }

  /** Fails unless each release, and this version, has its record. `npm run generate` makes a missing one, and never replaces one. */
  async expectRecorded(record: () => Value | Promise<Value>): Promise<void> {
    const file = this.fileOf(SKALD_VERSION);
    if (process.env.UPDATE_GENERATED && !existsSync(file)) {
      const packed = gzipSync(JSON.stringify(await record()), { level: 9 });
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, packed, { flag: 'wx' });
    }
    expect(this.releases).toEqual([...new Set([...readdirSync(RELEASES), SKALD_VERSION])]);
  }

  private fileOf(version: string): string {
    return join(RELEASES, version, `${this.name}.json.gz`);
  }
}
