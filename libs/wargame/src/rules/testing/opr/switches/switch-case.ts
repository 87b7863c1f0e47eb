import type { Setting } from '../../../core';

/** What opr-3.5 does, and a value of the switch with which it does not. */
export type SwitchCase = readonly [title: string, other: Setting['value'], test: () => void];
