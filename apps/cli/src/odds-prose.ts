import { plural } from '@skald/engine';
import type { Outcome } from '@skald/engine';
import type { TacticsOdds } from '@skald/tactics';
import type { WargameOdds } from '@skald/wargame';
import { barChart, percent } from './charts';
import { describeCaveats } from './gaps';

export function describeOutcomes(outcomes: readonly Outcome[]): string[] {
  return outcomes.map(
    ({ chance, events }) =>
      `${percent(chance).padStart(6)}  ${events.map(({ type, data }) => `${type} ${JSON.stringify(data)}`).join(', ')}`,
  );
}

export function describeWargame({ wounds, kills, steps, versatile, ...caveats }: WargameOdds): string[] {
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
    ...describeCaveats(caveats),
  ];
}

export function describeTactics({ exact, samples = 0, completesCombos, targets }: TacticsOdds): string[] {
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
