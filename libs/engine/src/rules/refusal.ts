import { shareAcrossCopies } from './brand';

/** The field of a request that is at fault, and what is wrong with it. */
export interface FieldFault {
  readonly path: string;
  readonly message: string;
}

/** Why the rules turned a command or a set-up down. It is returned, never thrown. */
export class Refusal<Code extends string = string> {
  /** Stable and kebab-case: programs branch on it. */
  readonly code: Code;
  /** Names the cause for a person: "ice-shard is on cooldown for 2 more turns". */
  readonly detail: string;
  /** @internal For the wargame's routes. */
  declare readonly field?: FieldFault;

  constructor(code: Code, detail: string);
  /** @internal */
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- only a whole signature can be kept internal
  constructor(code: Code, detail: string, field?: FieldFault);
  constructor(code: Code, detail: string, field?: FieldFault) {
    this.code = code;
    this.detail = detail;
    if (field) this.field = field;
  }
}
shareAcrossCopies(Refusal, 'Refusal');

/** Turns a command down. Return it: `return refuse('taken', 'that cell is taken')`. */
export function refuse<Code extends string>(code: Code, detail: string): Refusal<Code> {
  return new Refusal(code, detail);
}
