import { setTimeout as sleep } from 'node:timers/promises';
import { times } from '../support/cluster';
import { FAULTS } from './faults';
import type { FaultKind } from './faults';
import { TRY_TIMEOUT_MS } from './fleet';
import type { Fleet } from './fleet';
import { Journal } from './journal';
import { Player } from './player';
import { Subscriber } from './subscriber';

export interface SoakPlan {
  commands: number;
  players: number;
  faults: number;
  /** The longest pause or silence, in seconds. */
  longest: number;
}

const KINDS = Object.keys(FAULTS) as FaultKind[];

/** Plays until the commands are acknowledged and the faults, spread evenly among them, have all struck. */
export class Soak {
  readonly journal = new Journal();
  readonly faults = Object.fromEntries(KINDS.map((kind) => [kind, 0])) as Record<FaultKind, number>;
  players: Player[] = [];
  subscriber!: Subscriber;
  private isOver = false;

  constructor(
    private readonly fleet: Fleet,
    private readonly plan: SoakPlan,
  ) {}

  get commands(): number {
    return this.players.reduce((sum, { commands }) => sum + commands, 0);
  }

  async run(): Promise<void> {
    const { fleet, plan, journal } = this;
    try {
      this.subscriber = await Subscriber.start(fleet.client);
      this.players = await times(plan.players, (number) =>
        Player.join(number % 2 === 0 ? fleet.client : fleet.socketClient, journal, number),
      );
      await Promise.all([this.strike(), ...this.players.map((player) => this.play(player))]);
    } catch (cause) {
      throw new Error([(cause as Error).stack, ...fleet.failures].join('\n'), { cause });
    } finally {
      this.isOver = true;
    }
  }

  private async play(player: Player): Promise<void> {
    while (!this.isOver) await player.fightAndShop();
  }

  private async strike(): Promise<void> {
    const { fleet, plan, faults } = this;
    const gap = plan.commands / (plan.faults + 1);
    for (let fault = 0; fault < plan.faults; fault++) {
      await this.reach(gap * (fault + 1));
      // Each fault has to meet commands under way, even if the one before took long to mend.
      await this.reach(this.commands + plan.players);
      if (this.isOver) return;
      const kind = KINDS[fault % KINDS.length];
      const milliseconds = TRY_TIMEOUT_MS + Math.random() * (plan.longest * 1000 - TRY_TIMEOUT_MS);
      await FAULTS[kind]({ fleet, round: faults[kind], milliseconds });
      faults[kind] += 1;
    }
    await this.reach(plan.commands);
    this.isOver = true;
  }

  private async reach(commands: number): Promise<void> {
    while (!this.isOver && this.commands < commands) await sleep(10);
  }
}
