import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { ReplaySubject } from 'rxjs';

/** How long requests and background work have to finish, once the server is stopping. */
export const DRAIN_MS = 8000;

/** Tells long-lived work that the server is stopping, and waits for what is under way. */
@Injectable()
export class Shutdown {
  readonly begun$ = new ReplaySubject<void>(1);
  hasBegun = false;
  private overtime: Promise<void> | undefined;
  private readonly underWay = new Set<Promise<unknown>>();

  begin(): void {
    if (this.hasBegun) return;
    this.hasBegun = true;
    this.overtime = sleep(DRAIN_MS, undefined, { ref: false });
    this.begun$.next();
  }

  track<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): boolean => this.underWay.delete(work);
    this.underWay.add(work);
    work.then(forget, forget);
    return work;
  }

  /** Background work is safe to cut short, and with a silent store each piece of it would wait out a timeout. */
  drained(): Promise<void> {
    return Promise.race([this.finished(), this.overtime ?? this.finished()]);
  }

  private async finished(): Promise<void> {
    while (this.underWay.size > 0) await Promise.allSettled(this.underWay);
  }
}
