import { plural, printable } from '@skald/engine';
import { readArmy } from '@skald/server/offline';
import { formatArmyProblem, InvalidArmy, modelCountOf, pointsOf } from '@skald/wargame';
import type { ImportedArmy } from '@skald/wargame';
import { table } from '../charts';
import { wargameContentFrom } from '../content';
import { readBytes } from '../files';
import type { ContentOption, JsonOption } from '../flags';
import { Refused, say, sayJson } from '../terminal';

export function run(path: string, options: ContentOption & JsonOption): void {
  const imported = readArmy(readBytes(path), wargameContentFrom(options));
  if (imported instanceof InvalidArmy) {
    throw new Refused(
      imported.problems.map((problem) => printable(`${path}: ${formatArmyProblem(problem)}`)).join('\n'),
    );
  }
  if (options.json) sayJson(imported);
  else say(describeArmy(imported));
}

function describeArmy({
  army,
  points,
  unitCount,
  modelCount,
  unknownRules,
  warnings,
}: ImportedArmy): string[] {
  const rows = army.units.map((unit) => [
    [unit, ...(unit.heroes ?? [])].map(({ name }) => name).join(' + '),
    String(modelCountOf(unit)),
    `${unit.quality}+`,
    `${unit.defense}+`,
    String(pointsOf(unit)),
  ]);
  return [
    `${army.name ?? 'An army'}: ${plural(points, 'point')}, ${plural(unitCount, 'unit')}, ${plural(modelCount, 'model')}`,
    ...table([['Unit', 'models', 'quality', 'defense', 'points'], ...rows]),
    ...(unknownRules.length > 0 ? [`Unknown rules, which do nothing: ${unknownRules.join(', ')}`] : []),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}
