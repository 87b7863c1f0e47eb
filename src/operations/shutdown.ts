import { Injectable } from '@nestjs/common';
import { ReplaySubject } from 'rxjs';

/** Tells long-lived work that the server is stopping, and waits for what is under way. */
@Injectable()
export class Shutdown {
  readonly begun$ = new ReplaySubject<void>(1);
  hasBegun = false;
  private readonly underWay = new Set<Promise<unknown>>();

  begin(): void {
    if (this.hasBegun) return;
    this.hasBegun = true;
    this.begun$.next();
  }

  track<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): boolean => this.underWay.delete(work);
    this.underWay.add(work);
    work.then(forget, forget);
    return work;
  }

  async drained(): Promise<void> {
    while (this.underWay.size > 0) await Promise.allSettled(this.underWay);
  }
}
