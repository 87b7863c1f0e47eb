import { SkaldError } from '@skald/client';
import type { BattleClient, Verification } from '@skald/client';
import { battleExportSchema } from '@skald/engine/verification/battle-export';
import type { BattleExport } from '@skald/engine/verification/battle-export';
import { checkShape, summariseProblems, WHOLE_TRUTH } from '@skald/engine/rules';
import type { Envelope, Receipt } from '@skald/engine/rules';
import type { Access } from '../access/credentials';
import { readBattle } from '../secrets/views';
import { keptReceipts } from './kept-receipts';

/** Where a battle's events come from. Nothing in it has been checked. */
export interface Source {
  /** The log so far. It is absent when the server refuses it and the token may not have the evidence. */
  readonly log: BattleExport | undefined;
  /** The whole log, for when a view of it has come to the end. */
  readonly whole?: () => Promise<BattleExport>;
  /** In a battle with secrets: a team's id, `spectators` or `all`. */
  readonly view?: string | undefined;
  /** Absent for a file. */
  readonly battle?: BattleClient;
  readonly fileName?: string;
  /** Set when the server will not serve the battle. Then `log` is what its store holds. */
  readonly refusal?: Verification;
  /** Those that were kept before the log was asked for, so that an honest log reaches them all. */
  readonly receipts: readonly Receipt[];
}

/** The battle on its server, unless it is in a file or the server refuses it. */
export function servedBattleOf({ battle, refusal }: Source): BattleClient | undefined {
  return refusal ? undefined : battle;
}

/** What a damaged log can make a server answer. A proxy's page of error is unexpected too, but is no success. */
function mayBeDamage(error: unknown): error is SkaldError {
  if (!(error instanceof SkaldError)) return false;
  return error.code === 'unexpected-reply'
    ? error.status === 200
    : ['log-tampered', 'battle-not-found'].includes(error.code);
}

export async function sourceOnServer(
  access: Access,
  battleId: string,
  wantedView: string | null,
  signal: AbortSignal,
): Promise<Source> {
  const receipts = keptReceipts(battleId);
  try {
    return { ...(await served(access, battleId, wantedView, signal)), receipts };
  } catch (error) {
    if (!mayBeDamage(error)) throw error;
    const battle = access.skald.battle(battleId);
    const verdict = await battle.verify({ signal });
    if (verdict.ok && error.status === 404) throw error;
    const refusal = verdict.ok ? { ...verdict, ok: false, reason: error.message } : verdict;
    const log = access.role === 'operator' ? await battle.evidence({ signal }).catch(unlessEmpty) : undefined;
    return { log, battle, refusal, receipts };
  }
}

export function sourceInFile(log: BattleExport): Source {
  const [first, last] = [log.events[0], log.events.at(-1)] as (Partial<Envelope> | null | undefined)[];
  // An honest export may be older than a receipt, unless it is closed.
  const reach = last?.type === 'BattleClosed' ? Infinity : log.events.length;
  return {
    log: log.view === WHOLE_TRUTH ? { ...log, view: undefined } : log,
    view: log.view ?? (first?.salt === undefined ? undefined : WHOLE_TRUTH),
    whole: () => Promise.resolve(log),
    receipts: keptReceipts(first?.battleId ?? '').filter(({ version }) => version <= reach),
  };
}

async function served(
  access: Access,
  battleId: string,
  wantedView: string | null,
  signal: AbortSignal,
): Promise<Omit<Source, 'receipts'>> {
  const { battle, view } = await readBattle(access, battleId, wantedView, signal);
  const log = asExport(await battle.export({ signal }));
  if (view === undefined || view === WHOLE_TRUTH) return { battle, view, log: { ...log, view: undefined } };
  if (log.view !== undefined) {
    const whole = async (): Promise<BattleExport> => asExport(await battle.seenBy(WHOLE_TRUTH).export());
    return { battle, view, log, whole };
  }
  // Once a battle has ended, its export is whole whatever the view.
  const events = await battle.events({}, { signal }).all();
  return { battle, view, log: { content: log.content, events, view }, whole: () => Promise.resolve(log) };
}

function asExport(reply: object): BattleExport {
  const shape = checkShape(battleExportSchema, reply);
  // The reply itself, not the schema's copy: hashes are of exactly what it holds.
  if (shape.ok) return reply as BattleExport;
  const detail = `the server’s export is damaged: ${summariseProblems(shape.problems)}`;
  throw new SkaldError({ status: 200, code: 'unexpected-reply', detail });
}

function unlessEmpty(error: unknown): undefined {
  if (error instanceof SkaldError && error.code === 'battle-not-found') return undefined;
  throw error;
}
