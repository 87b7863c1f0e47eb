import { z } from 'zod';
import { decodeText } from '../content/decode-text';
import { contentDocumentSchema, pinContent } from '../content/pinned-content';
import type { ContentDocument, PinnedContent } from '../content/pinned-content';
import type { Rulesets } from '../replay/rulesets';
import { checkShape, JsonSource, receiptSchema, Refusal, summariseProblems } from '../rules';
import type { Receipt } from '../rules';
import { BattleVerifier } from './battle-verifier';
import { LifecycleIndex } from './lifecycle-index';
import type { Trust } from './signature-check';
import { conclude, failed } from './verification';
import type { Verification } from './verification';

const FORMAT = 'skald-battle';
const NEWEST_FORMAT = 2;

export interface ExportHeading {
  readonly format: typeof FORMAT;
  readonly formatVersion: 1 | 2;
  readonly view?: string;
}

/** How an export begins. Only a battle with secrets needs format 2, so any other stays readable by Skald 0.1.0. */
export function exportHeading({ hasSecrets }: { readonly hasSecrets?: true }, view?: string): ExportHeading {
  return { format: FORMAT, formatVersion: hasSecrets ? 2 : 1, ...(view !== undefined && { view }) };
}

export const battleExportSchema = z.strictObject({
  format: z.literal(FORMAT),
  formatVersion: z.literal([1, NEWEST_FORMAT]).describe('2 for a battle with secrets'),
  view: z
    .string()
    .optional()
    .describe('Present when it holds only what this team, or `spectators`, was shown'),
  content: contentDocumentSchema,
  events: z.array(z.unknown()),
  receipt: receiptSchema.optional().describe('For the last event, when that has no signature of its own'),
});

export interface BattleExport {
  readonly view?: string;
  readonly content: ContentDocument;
  /** Anything at all, until they are verified. */
  readonly events: readonly unknown[];
  readonly receipt?: Receipt;
}

export function readExport(bytes: Uint8Array): BattleExport | Refusal {
  const text = decodeText(bytes);
  if (text instanceof Refusal) return new Refusal('foreign-file', 'it is not a Skald export: it is not text');
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return whyNotJson(text);
  }

  const { format, formatVersion } = (json ?? {}) as Record<string, unknown>;
  if (format !== FORMAT) {
    return new Refusal('foreign-file', `it is not a Skald export: its "format" is not "${FORMAT}"`);
  }
  if (typeof formatVersion === 'number' && formatVersion > NEWEST_FORMAT) {
    const detail = `it is in export format ${formatVersion}, newer than the ${NEWEST_FORMAT} that this Skald reads; upgrade Skald`;
    return new Refusal('newer-format', detail);
  }
  const shape = checkShape(battleExportSchema, json);
  if (!shape.ok) return new Refusal('damaged-file', `it is damaged: ${summariseProblems(shape.problems)}`);
  if ((formatVersion === NEWEST_FORMAT) !== shape.value.events.some(isOfSecretBattle)) {
    return new Refusal(
      'damaged-file',
      'it is damaged: format 2 is for battles with secrets, and format 1 for all others',
    );
  }
  // The parsed JSON itself, not the schema's copy: hashes are of exactly what the file holds.
  return json as BattleExport;
}

function isOfSecretBattle(event: unknown): boolean {
  return typeof event === 'object' && event !== null && ('salt' in event || 'redacted' in event);
}

function whyNotJson(text: string): Refusal {
  if (text.trim() === '') return new Refusal('truncated-file', 'it is empty');
  if (!/^\s*\{/.test(text) || !text.includes(`"${FORMAT}"`)) {
    return new Refusal('foreign-file', 'it is not a Skald export: it is not JSON');
  }
  const { problem } = new JsonSource(text);
  if (problem?.isAtEnd) {
    return new Refusal('truncated-file', 'it is truncated: the JSON stops before its end');
  }
  return new Refusal(
    'damaged-file',
    problem ? `it is damaged at line ${problem.line}: ${problem.message}` : 'it is not strict JSON',
  );
}

export interface VerifiedExport {
  readonly verification: Verification;
  readonly content: PinnedContent | Refusal;
}

/** Audits an export with nothing but the rules. */
export function verifyExport(rulesets: Rulesets, file: BattleExport, trust: Trust = {}): VerifiedExport {
  const lifecycle = new LifecycleIndex();
  file.events.forEach((event, index) => lifecycle.note(event, index + 1));
  const content = lifecycle.content(rulesets, (ruleset, hash) => pinContent(ruleset, file.content, hash));
  const receipts = [...(trust.receipts ?? []), ...(file.receipt ? [file.receipt] : [])];

  const verifier = new BattleVerifier({ rulesets, lifecycle, content, ...trust, receipts, view: file.view });
  for (const event of file.events) verifier.push(event);
  const verdict = verifier.finish();
  // A receipt is for a hash, and nothing ties a partial envelope's hash to what it holds.
  const verification = file.view === undefined ? verdict : { ...verdict, signerChecked: false };
  return { verification: requireSigner(verification, trust, file.view), content };
}

/** Anyone can write an unsigned file, so it cannot pass a check against a key. */
export function requireSigner(
  verification: Verification,
  trust: Trust,
  view: string | undefined,
): Verification {
  if (!verification.ok || verification.signerChecked || !trust.trustedKeys) return verification;
  const unsigned = failed('signatures', {
    detail:
      view === undefined
        ? 'no signature or receipt by the trusted key covers the last event'
        : `no key can vouch for a file that has only what ${view} was shown; check the whole export after the end`,
  });
  const checks = verification.checks.map((check) => (check.name === 'signatures' ? unsigned : check));
  return conclude(checks, false);
}
