import { plural, Refusal } from '@skald/engine';
import type { Outcome } from '@skald/engine';
import { oddsQuestionSchema, oddsSubjectSchema, requireOneAtMost } from '@skald/server/offline';
import type { ContentChoice } from '@skald/server/offline';
import type { TacticsOdds } from '@skald/tactics';
import type { WargameOdds } from '@skald/wargame';
import { barChart, percent } from '../charts';
import { chosenContent } from '../content';
import { JsonFile } from '../files';
import type { JsonOption, RulebookOption, SettingOptions } from '../flags';
import { describeGaps } from '../gaps';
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

function describeOutcomes(outcomes: readonly Outcome[]): string[] {
  return outcomes.map(
    ({ chance, events }) =>
      `${percent(chance).padStart(6)}  ${events.map(({ type, data }) => `${type} ${JSON.stringify(data)}`).join(', ')}`,
  );
}

function describeWargame({
  wounds,
  kills,
  steps,
  versatile,
  unknownRules,
  gaps,
  warnings,
}: WargameOdds): string[] {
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
    ...describeGaps(gaps),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}

function describeTactics({ exact, samples = 0, completesCombos, targets }: TacticsOdds): string[] {
  return [
    ...(exact ? [] : [`Estimated from ${plural(samples, 'sample')}, with 95% intervals in brackets.`]),
    ...completesCombos.map((comboId) => `It completes ${comboId}.`),
    ...targets.flatMap((target) => [
      describeTarget(target),
      ...chartOf(target.damage),
      ...(target.healing
        ? [
            `${target.targetId} gains ${(target.expectedHealing ?? 0).toFixed(2)} health on average`,
            ...chartOf(target.healing),
          ]
        : []),
    ]),
    ...(targets.length > 0 ? [] : [exact ? 'It can damage nobody.' : 'It damaged nobody in any sample.']),
  ];
}

function chartOf(chances: TacticsOdds['targets'][number]['damage']): string[] {
  return barChart(chances.map(({ amount, probability }) => [amount, probability]));
}

function describeTarget(target: TacticsOdds['targets'][number]): string {
  const measured = (measure: 'hitChance' | 'defeatChance' | 'expectedDamage'): string => {
    const show = (value: number): string =>
      measure === 'expectedDamage' ? value.toFixed(2) : percent(value);
    const interval = target.intervals?.[measure];
    return show(target[measure]) + (interval ? ` (${show(interval.low)} to ${show(interval.high)})` : '');
  };
  const harm = `${measured('defeatChance')} to defeat, ${measured('expectedDamage')} damage on average`;
  return target.indirect
    ? `${target.targetId}, who is not aimed at: ${harm}`
    : `${target.targetId}: ${measured('hitChance')} to hit, ${harm}`;
}
