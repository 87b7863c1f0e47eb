import { Refusal } from '@skald/engine';
import { oddsRequestSchemaFor, oddsSubjectSchema } from '@skald/server/offline';
import type { Odds } from '@skald/server/offline';
import type { TacticsOdds } from '@skald/tactics';
import { wargame, wargameOdds, wargameOddsRequestSchema } from '@skald/wargame';
import type { WargameOdds } from '@skald/wargame';
import { barChart, percent } from '../charts';
import { wargameContentFrom } from '../content';
import { JsonFile } from '../files';
import type { JsonOption, SettingOptions } from '../flags';
import { Refused, say, sayJson } from '../terminal';

export async function run(path: string, options: SettingOptions & JsonOption): Promise<void> {
  const odds = await oddsIn(path, options);
  if (options.json) sayJson(odds);
  else say('targets' in odds ? describeTactics(odds) : describeWargame(odds));
}

async function oddsIn(path: string, options: SettingOptions): Promise<Odds> {
  const file = new JsonFile(path);
  const body = file.as(oddsSubjectSchema);
  if (body.ruleset !== wargame.id || 'battleId' in body || 'contentHash' in body) {
    // Checked here too, so that a mistake has its line, and is not taken for a missing store.
    file.as(oddsRequestSchemaFor(body));
    return (await import('./odds-stored.ts')).oddsInStore(body, options);
  }
  const odds = wargameOdds(file.as(wargameOddsRequestSchema), wargameContentFrom(options));
  if (odds instanceof Refusal) throw new Refused(`${path}: ${odds.detail}`);
  return odds;
}

function describeWargame({ wounds, kills, steps, versatile, unknownRules, warnings }: WargameOdds): string[] {
  const chart = (title: string, { mean, distribution }: WargameOdds['wounds']): string[] => [
    `${title}: ${mean.toFixed(2)} on average`,
    ...barChart([...distribution.entries()]),
    '',
  ];
  return [
    ...chart('Wounds', wounds),
    ...chart('Kills', kills),
    steps.length > 0 ? 'Rules that apply:' : 'No special rule applies.',
    ...steps.map(({ step, rules }) => `  ${step}: ${rules.join(', ')}`),
    ...(versatile === undefined ? [] : [`The attacker chooses ${versatile}.`]),
    ...(unknownRules.length > 0 ? [`Unknown rules, which do nothing: ${unknownRules.join(', ')}`] : []),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}

function describeTactics({ completesCombos, targets }: TacticsOdds): string[] {
  return [
    ...completesCombos.map((comboId) => `It completes ${comboId}.`),
    ...targets.flatMap(({ targetId, hitChance, defeatChance, expectedDamage, damage }) => [
      `${targetId}: ${percent(hitChance)} to hit, ${percent(defeatChance)} to defeat, ${expectedDamage.toFixed(2)} damage on average`,
      ...barChart(damage.map(({ amount, probability }) => [amount, probability])),
    ]),
    ...(targets.length > 0 ? [] : ['It can damage nobody.']),
  ];
}
