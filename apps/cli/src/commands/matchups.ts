import { Refusal } from '@skald/engine';
import { matchupsOfArmies } from '@skald/wargame';
import type { WargameContent } from '@skald/wargame';
import { readArmyFile } from '../army-file';
import { chosenContent } from '../content';
import type { ContentOption, JsonOption, RulebookOption } from '../flags';
import { rulebookHint } from '../gaps';
import { describeMatchups, matchupsCsv } from '../matchup-tables';
import { rulesetsFrom } from '../rulesets';
import { complain, pour, Refused, say, sayJson } from '../terminal';

interface Options extends ContentOption, RulebookOption, JsonOption {
  readonly distance?: number;
  readonly cover?: boolean;
  readonly csv?: boolean;
}

export async function run(attackers: string, defenders: string, options: Options): Promise<void> {
  const content = chosenContent(await rulesetsFrom(options), 'wargame', options).compiled as WargameContent;
  const matchups = matchupsOfArmies(
    readArmyFile(attackers, content),
    readArmyFile(defenders, content),
    options,
    content,
  );
  if (matchups instanceof Refusal) throw new Refused(matchups.detail);

  if (options.json) sayJson(matchups);
  else if (options.csv) {
    for (const warning of matchups.warnings) complain(`Warning: ${warning}`);
    await pour([matchupsCsv(matchups)]);
  } else say([...describeMatchups(matchups), ...rulebookHint(matchups.unknownRules, options)]);
}
