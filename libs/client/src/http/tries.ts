import { SkaldError } from '../errors';

/** With these the server has not judged what the request asks, so they say nothing of an earlier try. */
const UNHEARD_STATUSES = new Set([401, 408, 429]);
const UNHEARD_CODES = new Set([
  'log-tampered',
  'secret-retired',
  'unknown-rules',
  'rules-too-slow',
  'route-not-found',
  'upgrade-required',
  'foreign-origin',
  'foreign-host',
  'unexpected-reply',
]);

/** The tries of one write. When any may still be on its way, the server is asked to make its refusal final. */
export class Tries {
  private epoch = 0;

  constructor(
    private readonly key: string,
    /** At first, whether an earlier call or another process may have tried with this key. */
    private isInDoubt: boolean,
  ) {}

  get next(): { key: string; epoch: number; retry: boolean } {
    return { key: this.key, epoch: this.epoch, retry: this.isInDoubt };
  }

  note(failure: unknown): 'send-again' | undefined {
    const answer = failure instanceof SkaldError ? failure : undefined;
    if (answer?.currentEpoch !== undefined && answer.currentEpoch > this.epoch) {
      this.epoch = answer.currentEpoch;
      return 'send-again';
    }
    if (!answer || answer.status >= 500) this.isInDoubt = true;
    if (answer) answer.mayHaveTakenEffect = this.isInDoubt && !isVerdict(answer);
    return undefined;
  }
}

function isVerdict({ status, code }: SkaldError): boolean {
  return status < 500 && !UNHEARD_STATUSES.has(status) && !UNHEARD_CODES.has(code);
}
