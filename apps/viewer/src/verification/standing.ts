import type { Verification } from '@skald/client';
import { figure, sentence } from '../shell/wording';
import type { Watched } from './watch';

/** What can be said of a battle, in a word or two and in a sentence. */
export interface Standing {
  readonly kind: 'checking' | 'failed' | 'consistent' | 'verified';
  readonly label: string;
  readonly detail: string;
  /** Of the first event that is not to be trusted. */
  readonly version?: number | undefined;
}

export function standingOf({ verdict, serversVerdict, head, recording }: Watched): Standing {
  const [fault] = [verdict, serversVerdict]
    .filter((one): one is Verification => one?.ok === false)
    .sort((a, b) => (a.firstBadVersion ?? Number.MAX_VALUE) - (b.firstBadVersion ?? Number.MAX_VALUE));
  if (fault) {
    const detail = sentence(fault.reason ?? 'a check failed');
    return {
      kind: 'failed',
      label: 'Not trusted',
      detail:
        fault === verdict || !fault.checks.some(({ status }) => status === 'failed')
          ? detail
          : `${detail} The server itself says so.`,
      version: fault.firstBadVersion,
    };
  }
  if (!verdict) return { kind: 'checking', label: 'Checking', detail: 'This page is checking the log.' };

  const signer = verdict.signerChecked ? 'Your key vouches for it.' : 'Who signed it was not checked.';
  if (recording?.events[0]?.redacted && !verdict.checks.some(({ name }) => name === 'seen')) {
    return {
      kind: 'consistent',
      label: 'Checked in part',
      detail:
        'This is one view of a battle with secrets. Its events are linked, but what they say, the rolls too, can be checked only against the whole log, after the end.',
    };
  }
  const reExecution = verdict.checks.find(({ name }) => name === 're-execution');
  if (reExecution?.status !== 'passed') {
    const hasEnded = verdict.checks.some(({ name, status }) => name === 'seed' && status === 'passed');
    const rolls = hasEnded ? 'without its rules, which this page lacks' : 'until the battle ends';
    return {
      kind: 'consistent',
      label: 'Chain intact',
      detail: `This page has checked the chain up to event ${figure(head)}. The rolls cannot be checked ${rolls}. ${signer}`,
    };
  }
  const from =
    verdict.inheritedEvents === undefined ? '' : ` from event ${figure(verdict.inheritedEvents + 1)}`;
  return {
    kind: 'verified',
    label: `Verified${from}`,
    detail: `This page played every command${from && `${from}, where it was forked,`} again with the revealed seed, and got the same events. ${signer}`,
  };
}
