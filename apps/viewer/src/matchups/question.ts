import { SkaldError } from '@skald/client';
import type { MatchupsQuestion } from '@skald/client';

export const SIDES = ['attackers', 'defenders'] as const;
export type Side = (typeof SIDES)[number];

/** What the form holds beside the lists. */
export type Terms = Readonly<Record<'rulebook' | 'distance' | 'cover', string>>;
export type Question = Readonly<Record<Side, string>> & Terms;

export const NO_TERMS: Terms = { rulebook: '', distance: '', cover: '' };

export function requestOf({ attackers, defenders, rulebook, distance, cover }: Question): MatchupsQuestion {
  const inches = parseFloat(distance);
  return {
    attackers,
    defenders,
    rulebook: rulebook || undefined,
    distance: Number.isNaN(inches) ? undefined : inches,
    cover: cover === 'true',
  };
}

export function swapped(question: Question): Question {
  return { ...question, attackers: question.defenders, defenders: question.attackers };
}

export function isSame(one: Question, other: Question): boolean {
  const [a, b] = [requestOf(one), requestOf(other)];
  return ([...SIDES, 'rulebook', 'distance', 'cover'] as const).every((field) => a[field] === b[field]);
}

/** What a refusal has against one of the lists, if anything. */
export function faultOf(error: unknown, side: Side): string | undefined {
  const problems = error instanceof SkaldError ? error.errors.filter(({ path }) => path === side) : [];
  return problems.length > 0 ? problems.map(({ message }) => `this ${message}`).join('; ') : undefined;
}
