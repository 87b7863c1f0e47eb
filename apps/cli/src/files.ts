import { existsSync, readFileSync } from 'node:fs';
import { checkShape, decodeText, JsonSource, readExport, Refusal, summariseProblems } from '@skald/engine';
import type { BattleExport } from '@skald/engine';
import { isUuid } from '@skald/server/offline';
import type { z } from 'zod';
import { Refused } from './terminal';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

export function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Refused(`cannot read ${path}: ${CAUSES[code] ?? message}`);
  }
}

export function readText(path: string): string {
  const text = decodeText(readBytes(path));
  if (typeof text !== 'string') throw new Refused(`${path}:${text.line}: ${text.detail}`);
  return text;
}

/** A JSON file as people save it. It is read once, however many shapes it is held to. */
export class JsonFile {
  private readonly source: JsonSource;

  constructor(
    readonly path: string,
    text: string = readText(path),
  ) {
    this.source = new JsonSource(text);
    const { problem } = this.source;
    if (problem) throw new Refused(`${path}:${problem.line}: ${problem.message}`);
  }

  as<Value>(schema: z.ZodType<Value>): Value {
    const { path, source } = this;
    const shape = checkShape(schema, source.value());
    if (shape.ok) return shape.value;
    throw new Refused(
      shape.problems
        .map((problem) => `${path}:${source.lineAt(problem.path)}: ${summariseProblems([problem])}`)
        .join('\n'),
    );
  }
}

export function readExportFile(path: string): BattleExport {
  const file = readExport(readBytes(path));
  if (file instanceof Refusal) throw new Refused(`cannot use ${path}: ${file.detail}`);
  return file;
}

/** For an argument that may be either a battle's id or an export's path. */
export function isBattleId(argument: string): boolean {
  return isUuid(argument) && !existsSync(argument);
}
