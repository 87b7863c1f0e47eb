import { Refusal } from '@skald/engine';
import type { Outcome } from '@skald/engine';
import { oddsQuestionSchema, oddsSubjectSchema, requireOneAtMost } from '@skald/server/offline';
import type { ContentChoice } from '@skald/server/offline';
import type { TacticsOdds } from '@skald/tactics';
import type { WargameOdds } from '@skald/wargame';
import { chosenContent } from '../content';
import { JsonFile } from '../files';
import type { JsonOption, RulebookOption, SettingOptions } from '../flags';
import { describeOutcomes, describeTactics, describeWargame } from '../odds-prose';
import { rulesetsFrom } from '../rulesets';
import { Refused, say, sayJson } from '../terminal';

export async function run(
  path: string,
  options: SettingOptions & RulebookOption & JsonOption,
): Promise<void> {
  const file = new JsonFile(path);
  const rulesets = await rulesetsFrom(options);
  const body = file.as(oddsSubjectSchema(rulesets));
  const ruleset = rulesets.newest(body.ruleset);
  // Checked here too, so that a mistake has its line, and is not taken for a missing store.
  const question = ruleset ? file.as(oddsQuestionSchema(ruleset, body)) : body;
  const { contentHash, rulebook: written } = question as ContentChoice;
  const { rulebook = written } = options;
  requireOneAtMost({ contentHash, rulebook });
  if (rulebook !== undefined && 'battleId' in body) {
    throw new Refused(`${path} names a battle, which has its own content; leave out --rulebook`);
  }
  const odds =
    !ruleset?.matchUp || 'battleId' in body || 'contentHash' in body
      ? await (await import('./odds-stored.ts')).oddsInStore(body, options)
      : ruleset.matchUp.odds(
          question,
          chosenContent(rulesets, ruleset.id, { ...options, rulebook }).compiled,
        );
  if (odds instanceof Refusal) throw new Refused(`${path}: ${odds.detail}`);

  if (options.json) sayJson(odds);
  else if (body.ruleset === 'tactics') say(describeTactics(odds as TacticsOdds));
  else if (body.ruleset === 'wargame') say(describeWargame(odds as WargameOdds));
  else if ('outcomes' in odds) say(describeOutcomes(odds.outcomes as Outcome[]));
  else sayJson(odds);
}
