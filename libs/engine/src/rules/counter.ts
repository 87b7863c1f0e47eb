/** Something that a team fields, and that a designer would want the win rate of. */
export interface Fighter {
  readonly teamId: string;
  /** Such as `class` or `deck`. */
  readonly kind: string;
  /** Such as `mage`. */
  readonly id: string;
}

/** What a game tells the balance report. Amounts are rounded, but for `expected`. */
export interface Counter {
  /** Each counts once for its team, however often it is told of. */
  fighter(fighter: Fighter): void;
  use(kind: string, id: string): void;
  damage(kind: string, id: string, amount: number): void;
  /** `expected` is the mean of `dropped`, so tell of a drop that failed too. */
  loot(kind: string, id: string, amounts: { readonly dropped?: number; readonly expected?: number }): void;
}

/** Is told of a die that was rolled, and by which combatant or unit, if by any. */
export type DieListener = (sides: number, face: number, rollerId?: string) => void;
