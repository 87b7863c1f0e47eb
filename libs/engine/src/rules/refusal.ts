import { shareAcrossCopies } from './brand';

/** Why the rules turned a command or a set-up down. It is returned, never thrown. */
export class Refusal<Code extends string = string> {
  /** The field of a request that is at fault, and what is wrong with it, where one is. */
  declare readonly field?: { readonly path: string; readonly message: string };

  constructor(
    /** Stable and kebab-case: programs branch on it. */
    readonly code: Code,
    /** Names the cause for a person: "ice-shard is on cooldown for 2 more turns". */
    readonly detail: string,
    field?: Refusal['field'],
  ) {
    if (field) this.field = field;
  }
}
shareAcrossCopies(Refusal, 'Refusal');

/** Turns a command down. Return it: `return refuse('taken', 'that cell is taken')`. */
export function refuse<Code extends string>(code: Code, detail: string): Refusal<Code> {
  return new Refusal(code, detail);
}
