import { replayExport } from '../replay/replay-export';
import { Rulesets } from '../replay/rulesets';
import { Refusal } from '../rules';
import type { Game, RulesetTypes } from '../rules';
import { readExport, verifyExport } from '../verification/battle-export';
import type { BattleExport } from '../verification/battle-export';
import type { Trust } from '../verification/signature-check';
import type { Verification } from '../verification/verification';

/** An export: a file's bytes, its text, or its parsed JSON. */
export type ExportFile = Uint8Array | string | object;

export interface Replay<T extends RulesetTypes = RulesetTypes> {
  readonly version: number;
  readonly state: T['state'];
  /** A line of prose for each event up to `version`. */
  readonly log: readonly string[];
}

/** Audits an export with nothing but the rules, as `skald verify` does. It throws only for a file that is no export. */
export function verify(games: Game | readonly Game[], file: ExportFile, trust?: Trust): Verification {
  return verifyExport(new Rulesets([games].flat()), exportIn(file), trust).verification;
}

/** An export's battle just after an event, by default its last, and with `view` as one audience knew it. It throws for one that fails verification. */
export function replay<T extends RulesetTypes>(
  game: Game<T>,
  file: ExportFile,
  { version, view }: { readonly version?: number; readonly view?: string } = {},
): Replay<T> {
  const replayed = replayExport(new Rulesets([game]), exportIn(file), version, view);
  if (replayed instanceof Refusal) throw new Error(`Cannot replay: ${replayed.detail}`);
  return { version: replayed.battle.version, state: replayed.battle.state, log: replayed.log };
}

function exportIn(file: ExportFile): BattleExport {
  const isBytes = ArrayBuffer.isView(file);
  const read = readExport(
    isBytes
      ? (file as Uint8Array)
      : new TextEncoder().encode(typeof file === 'string' ? file : JSON.stringify(file)),
  );
  if (read instanceof Refusal) throw new Error(`Cannot use the file: ${read.detail}`);
  return read;
}
