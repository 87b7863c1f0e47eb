import { Inject, Injectable } from '@nestjs/common';
import type { EventStore } from '@skald/event-store';
import type { Logger } from 'pino';
import { exhaustMap, merge, takeUntil, timer } from 'rxjs';
import type { Observable } from 'rxjs';
import { EVENT_STORE, LOGGER } from '../injection';
import { onCommit } from '../storage/on-commit';
import { Shutdown } from './shutdown';

/** Work that a server does by itself. A command-line tool that opens the same store starts none of it. */
@Injectable()
export class BackgroundWork {
  private readonly jobs: Observable<unknown>[] = [];
  private readonly failing = new Set<string>();

  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly shutdown: Shutdown,
  ) {}

  every(milliseconds: number, name: string, work: () => Promise<void>): void {
    const run = (): Promise<void> => this.run(name, work).catch((error: unknown) => this.fail(name, error));
    this.jobs.push(timer(0, milliseconds).pipe(exhaustMap(run)));
  }

  afterCommits(name: string, work: () => Promise<void>): void {
    this.jobs.push(
      onCommit(
        this.store,
        () => this.run(name, work),
        (error) => this.fail(name, error),
      ),
    );
  }

  start(): void {
    merge(...this.jobs)
      .pipe(takeUntil(this.shutdown.begun$))
      .subscribe();
  }

  private async run(name: string, work: () => Promise<void>): Promise<void> {
    await this.shutdown.track(work());
    if (this.failing.delete(name)) this.logger.info(`${name} works again`);
  }

  /** One line for an outage, not ten a second. */
  private fail(name: string, error: unknown): void {
    if (!this.failing.has(name)) this.logger.error({ err: error }, `${name} failed, and will be tried again`);
    this.failing.add(name);
  }
}
