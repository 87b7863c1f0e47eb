import { plural } from '@skald/engine';
import { modelCountOf, pointsOf } from '@skald/wargame';
import type { ImportedArmy, WargameContent } from '@skald/wargame';
import { readArmyFile } from '../army-file';
import { table } from '../charts';
import { chosenContent } from '../content';
import type { ContentOption, JsonOption, RulebookOption } from '../flags';
import { describeCaveats, rulebookHint } from '../gaps';
import { rulesetsFrom } from '../rulesets';
import { say, sayJson } from '../terminal';

export async function run(path: string, options: ContentOption & RulebookOption & JsonOption): Promise<void> {
  const { compiled } = chosenContent(await rulesetsFrom(options), 'wargame', options);
  const imported = readArmyFile(path, compiled as WargameContent);
  if (options.json) sayJson(imported);
  else say([...describeArmy(imported), ...rulebookHint(imported.unknownRules, options)]);
}

function describeArmy({ army, points, unitCount, modelCount, ...caveats }: ImportedArmy): string[] {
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
    ...describeCaveats(caveats),
  ];
}
