import type { Unit } from '@skald/client';
import { counted } from '../../shell/wording';

interface Condition {
  readonly label: string;
  readonly detail: string;
  readonly color: string;
}

/** What holds for a unit now that is not on its profile. */
export function conditionsOf(unit: Unit): Condition[] {
  const each = (labels: readonly string[], color: string, detail: string): Condition[] =>
    labels.map((label) => ({ label, detail, color }));
  return [
    ...each(unit.shaken ? ['Shaken'] : [], 'red', 'Until it rallies.'),
    ...each(
      unit.fatigued ? ['Fatigued'] : [],
      'orange',
      'It has fought, and strikes feebly for the rest of the round.',
    ),
    ...each(unit.aloft ? ['Aloft'] : [], 'blue', 'It cannot be charged, and holds no objective.'),
    ...each(unit.tokens > 0 ? [counted(unit.tokens, 'token')] : [], 'violet', 'For spells.'),
    ...each(unit.grantedRules, 'violet', 'Granted until the round ends.'),
    ...each(unit.pendingRules, 'violet', 'Granted until it first applies.'),
    ...each(
      unit.marks.map((rule) => `Marked: ${rule}`),
      'pink',
      'The next attack on it that this rule can affect has it.',
    ),
  ];
}
