import { SkaldError } from '../errors';

/** With these the server has not looked at what the request asks, so they say nothing of an earlier try. */
const UNHEARD = new Set([401, 408, 429]);

/** The tries of one write. When any may still be on its way, the server is asked to make its refusal final. */
export class Tries {
  private epoch = 0;
  private isInDoubt = false;

  constructor(
    private readonly key: string,
    /** An earlier call, or another process, may have tried with this key. */
    private readonly isKeyGiven: boolean,
  ) {}

  next(init: RequestInit): RequestInit {
    const headers = new Headers(init.headers);
    headers.set('idempotency-key', this.key);
    headers.set('idempotency-epoch', `${this.epoch}${this.isInDoubt || this.isKeyGiven ? '; retry' : ''}`);
    return { ...init, headers };
  }

  note(failure: unknown): 'send-again' | undefined {
    const answer = failure instanceof SkaldError ? failure : undefined;
    if (answer?.currentEpoch !== undefined && answer.currentEpoch > this.epoch) {
      this.epoch = answer.currentEpoch;
      return 'send-again';
    }
    if (!answer || answer.status >= 500) this.isInDoubt = true;
    if (answer)
      answer.mayHaveTakenEffect = this.isInDoubt && (answer.status >= 500 || UNHEARD.has(answer.status));
    return undefined;
  }
}
