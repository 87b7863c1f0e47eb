import { plural, printable } from '@skald/engine';
import { formatArmyProblem, InvalidArmy, modelCountOf, pointsOf } from '@skald/wargame';
import type { ImportedArmy, WargameContent } from '@skald/wargame';
import { readArmy } from '@skald/wargame-server/read-army';
import { table } from '../charts';
import { chosenContent } from '../content';
import { readBytes } from '../files';
import type { ContentOption, JsonOption, RulebookOption } from '../flags';
import { rulesetsFrom } from '../rulesets';
import { Refused, say, sayJson } from '../terminal';

export async function run(path: string, options: ContentOption & RulebookOption & JsonOption): Promise<void> {
  const bytes = readBytes(path);
  const { compiled } = chosenContent(await rulesetsFrom(options), 'wargame', options);
  const imported = readArmy(bytes, compiled as WargameContent);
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
