import type { Command, Ruleset } from '@skald/engine';
import { shippedScenarios } from '@skald/engine/testing';

/** Files to lay over the shipped content, and the set-ups to play on the result. */
export interface Programme {
  /** In place of the default content. */
  rulebook?: string;
  files: Record<string, unknown>;
  /** Each fight begins with any `script`, for what chance seldom does. Its commands may be refused. */
  setups: { request: object; entered?: object; script?: Command[]; fights: number }[];
  /** Set-ups that the content forbids. */
  refused?: object[];
}

export const many = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

export const scenariosOf = (ruleset: Ruleset, fights: number) =>
  shippedScenarios(ruleset).map(({ setup }) => ({ request: setup as object, fights }));
