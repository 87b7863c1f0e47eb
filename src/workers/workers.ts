import { join } from 'node:path';
import { Inject, Injectable } from '@nestjs/common';
import type { Battle, PinnedContent, Ruleset } from '@skald/engine';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { Piscina } from 'piscina';
import { LOGGER, PURPOSE } from '../injection';
import type { Purpose } from '../injection';
import { Rejection } from '../requests/rejection';
import { LoadedRulesets } from '../rulesets/loaded-rulesets';
import { FairQueue } from '../scheduling/fair-queue';
import type { Claim } from '../scheduling/fair-queue';
import { Settings } from '../settings/settings';
import { TaskCosts } from './task-costs';
import type { Cost } from './task-costs';
import { doTask } from './tasks';
import type { InputOf, OutputOf, TaskName } from './tasks';
import type { Order, Report } from './thread';
import { unpackError } from './thrown';

/** All but one thread stop after this long with nothing to do. */
const IDLE_MS = 30_000;
const TIME_LIMIT_MS = 60_000;

/** What a task is about. */
export interface Subject {
  readonly ruleset: Ruleset;
  readonly content?: PinnedContent;
  readonly battle?: Battle;
}

type InBattle = Pick<Required<Subject>, 'ruleset' | 'battle'>;

/** Threads for the work that would hold up commands. None is started until there is some. */
@Injectable()
export class Workers {
  private readonly queue: FairQueue;
  private readonly costs = new TaskCosts();
  /** Tasks that wait with one version of a large battle would each hold a copy of it. */
  private readonly texts = new LRUCache<string, string>({ max: 8 });
  private pool: Piscina<Order, Report> | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly rulesets: LoadedRulesets,
    @Inject(PURPOSE) private readonly purpose: Purpose,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    this.queue = new FairQueue(settings.workers);
  }

  /** The battle is free to change as soon as this returns. A task that has begun is finished even if its claim aborts. */
  run<Name extends TaskName>(
    name: Name,
    subject: Subject,
    input: InputOf<Name>,
    claim: Claim,
  ): OutputOf<Name> | Promise<OutputOf<Name>> {
    const { ruleset, content, battle } = subject;
    const module = this.moduleOf(ruleset);
    if (module === undefined) return this.runHere(name, subject, input);
    const order: Order = {
      name,
      input,
      module,
      ruleset: ruleset.id,
      rulesVersion: ruleset.rulesVersion,
      content: content && { hash: content.hash },
      battleText: battle && this.textOf(battle),
    };
    return this.queue.run(claim, () => this.send(order, subject) as Promise<OutputOf<Name>>);
  }

  runHere<Name extends TaskName>(name: Name, subject: Subject, input: InputOf<Name>): OutputOf<Name> {
    const { ruleset, content, battle } = subject;
    return this.timed(name, battle, () =>
      doTask(name, { ruleset, content: content?.compiled, battle }, input),
    );
  }

  /** Whether a task that is usually quick is worth a thread in this battle. */
  isCostly(name: TaskName, subject: InBattle): boolean {
    return this.costOf(name, subject) !== 'cheap';
  }

  costOf(name: TaskName, { ruleset, battle }: InBattle): Cost {
    return this.moduleOf(ruleset) === undefined ? 'cheap' : this.costs.of(name, battle);
  }

  /** Does a task's work on this thread, and learns what it costs. */
  timed<Result>(name: TaskName, battle: Battle | undefined, work: () => Result): Result {
    const [began, usage] = [performance.now(), process.cpuUsage()];
    try {
      return work();
    } finally {
      // The clock also runs while other processes do, and the usage also counts other threads.
      const ms = Math.min(performance.now() - began, process.cpuUsage(usage).user / 1000);
      if (battle) this.costs.note(name, battle, ms);
    }
  }

  waitingFor(owner: string): number {
    return this.queue.waitingFor(owner);
  }

  forgetBattles(): void {
    this.texts.clear();
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }

  /** A ruleset that was given as an object cannot be sent to a thread, and a command-line tool holds nobody up. */
  private moduleOf({ id }: Ruleset): string | undefined {
    return this.purpose === 'tool' ? undefined : this.rulesets.moduleOf(id);
  }

  private textOf(battle: Battle): string {
    const key = `${battle.hash} ${battle.audience ?? ''}`;
    const text = this.texts.get(key) ?? JSON.stringify(battle);
    this.texts.set(key, text);
    return text;
  }

  private async send(order: Order, subject: Subject): Promise<unknown> {
    const overtime = new AbortController();
    const timer = setTimeout(() => overtime.abort(), TIME_LIMIT_MS);
    const report = await (this.pool ??= this.newPool())
      .run(order, { signal: overtime.signal })
      .catch((error: unknown) => {
        throw overtime.signal.aborted ? tooSlow(order) : error;
      })
      .finally(() => clearTimeout(timer));

    const { content, battle } = subject;
    if (report === 'lacks-content') {
      return this.send({ ...order, content: content && { hash: content.hash, text: content.text } }, subject);
    }
    if (!('output' in report)) throw unpackError(report);
    if (battle) this.costs.note(order.name, battle, report.ms);
    return report.output;
  }

  private newPool(): Piscina<Order, Report> {
    const pool = new Piscina<Order, Report>({
      filename: join(__dirname, 'thread.js'),
      name: 'takeOrder',
      minThreads: 1,
      maxThreads: this.settings.workers,
      idleTimeout: IDLE_MS,
      // With more threads than cores, the main one still goes first. Only Linux has this.
      niceIncrement: 5,
    });
    // A thread that fails with no task in hand is reported here, and unheard that would end the process.
    return pool.on('error', (err) => this.logger.error({ err }, 'A worker thread failed'));
  }
}

function tooSlow({ ruleset }: Order): Rejection {
  const detail = `the ruleset "${ruleset}" was stopped after working on this for ${TIME_LIMIT_MS / 1000} s`;
  return new Rejection('refused', 'rules-too-slow', detail);
}
