import { appendFileSync, createReadStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { tempFolder } from '../support/skald';

/** A command's key is also sent as its `entropy`, which the log records, so that it can be found there. */
export interface Acknowledged {
  key: string;
  version: number;
  hash: string;
}

export interface PlayedBattle {
  battleId: string;
  characterId: string;
  acknowledged: Acknowledged[];
}

/** All that the players were told of their battles. It is in a file, so that a longer soak takes no more memory. */
export class Journal {
  battles = 0;
  private readonly path = join(tempFolder(), 'journal.jsonl');

  constructor() {
    writeFileSync(this.path, '');
  }

  add(battle: PlayedBattle): void {
    appendFileSync(this.path, `${JSON.stringify(battle)}\n`);
    this.battles += 1;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<PlayedBattle> {
    for await (const line of createInterface(createReadStream(this.path))) yield JSON.parse(line);
  }
}
