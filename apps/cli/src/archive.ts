import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { verifyExport } from '@skald/engine';
import type { Envelope, Rulesets } from '@skald/engine';
import { flushFolder } from '@skald/server/offline';
import { readExportFile } from './files';
import { Refused } from './terminal';

/** The folder cannot be written, so there is no use in trying the next battle. */
class ArchiveUnwritable extends Error {
  override readonly name = 'ArchiveUnwritable';
}

/** A folder of exports. A file has its name only once it is on the disk, whole, and has verified from there. */
export class Archive {
  private constructor(
    private readonly folder: string,
    private readonly rulesets: Rulesets,
  ) {}

  static async open(folder: string, rulesets: Rulesets): Promise<Archive> {
    const archive = new Archive(folder, rulesets);
    await archive.writing(async () => {
      const first = await mkdir(resolve(folder), { recursive: true });
      if (first === undefined) return;
      for (let made = resolve(folder); made.length >= first.length; made = dirname(made)) {
        await flushFolder(dirname(made));
      }
    });
    return archive;
  }

  /** Returns the hash that the export ends in. */
  async keep(battleId: string, pieces: AsyncIterable<string>): Promise<{ file: string; hash: string }> {
    const file = join(this.folder, `${battleId}.skald.json`);
    // Its own, or of two prunes at once one could rename what the other has begun to write again.
    const draft = `${file}.${randomUUID()}.part`;
    try {
      await this.writing(() => writeFile(draft, pieces, { flush: true }));
      const hash = this.verify(draft, battleId);
      await this.writing(() => rename(draft, file).then(() => flushFolder(this.folder)));
      return { file, hash };
    } finally {
      await rm(draft, { force: true });
    }
  }

  private verify(path: string, battleId: string): string {
    const exported = readExportFile(path);
    const { ok, reason } = verifyExport(this.rulesets, exported).verification;
    if (!ok) throw new Refused(`its export fails verification: ${String(reason)}`);
    const last = exported.events.at(-1) as Envelope;
    if (last.battleId !== battleId || last.type !== 'BattleClosed') {
      throw new Refused('its export is not whole');
    }
    return last.hash;
  }

  private async writing(write: () => Promise<void>): Promise<void> {
    await write().catch((error: unknown) => {
      const { syscall, message } = error as NodeJS.ErrnoException;
      throw syscall === undefined
        ? error
        : new ArchiveUnwritable(`cannot write to ${this.folder}: ${message}`);
    });
  }
}
