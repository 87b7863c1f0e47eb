import { sha256 } from '@skald/engine';
import type { Ruleset } from '@skald/engine';
import { z } from 'zod';
import { SKALD_VERSION } from '../../package-root';
import { KEY_FILTER_BYTES } from './key-filter';

const formats = new WeakMap<Ruleset, string>();

/**
 * Names what a snapshot holds. It is derived, so that nobody has to remember to raise it: any release may fold a
 * battle otherwise, and a new field of the state changes its schema.
 */
export function snapshotFormatOf(ruleset: Ruleset): string {
  let format = formats.get(ruleset);
  if (format === undefined) {
    const state = z.toJSONSchema(ruleset.schemas.state, { unrepresentable: 'any' });
    format = sha256(JSON.stringify([SKALD_VERSION, KEY_FILTER_BYTES, state, ruleset.stateFormat]));
    formats.set(ruleset, format);
  }
  return format;
}
