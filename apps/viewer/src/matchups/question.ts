import { SkaldError } from '@skald/client';

export const SIDES = ['attackers', 'defenders'] as const;
export type Side = (typeof SIDES)[number];

/** What the form holds, and the server is asked. */
export interface Question extends Readonly<Record<Side, string>> {
  readonly rulebook?: string | undefined;
  readonly distance?: number | undefined;
  readonly cover: boolean;
}

export function swapped(question: Question): Question {
  return { ...question, attackers: question.defenders, defenders: question.attackers };
}

export function isSame(one: Question, other: Question): boolean {
  return ([...SIDES, 'rulebook', 'distance', 'cover'] as const).every((field) => one[field] === other[field]);
}

/** What a refusal has against one of the lists, if anything. */
export function faultOf(error: unknown, side: Side): string | undefined {
  if (!(error instanceof SkaldError)) return undefined;
  const problems = error.errors.filter(({ path }) => path === side);
  if (problems.length > 0) return problems.map(({ message }) => `this ${message}`).join('; ');
  // These two refusals name the list in their text alone.
  const isOfAList = error.code === 'invalid-army' || error.code === 'duplicate-id';
  return isOfAList && /attackers|defenders/.exec(error.message)?.[0] === side ? error.message : undefined;
}
