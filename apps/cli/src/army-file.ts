import { printable } from '@skald/engine';
import { formatArmyProblem, InvalidArmy } from '@skald/wargame';
import type { ImportedArmy, WargameContent } from '@skald/wargame';
import { readArmy } from '@skald/wargame-server/read-army';
import { readBytes } from './files';
import { Refused } from './terminal';

export function readArmyFile(path: string, content: WargameContent): ImportedArmy {
  const imported = readArmy(readBytes(path), content);
  if (!(imported instanceof InvalidArmy)) return imported;
  throw new Refused(
    imported.problems.map((problem) => printable(`${path}: ${formatArmyProblem(problem)}`)).join('\n'),
  );
}
