import type { SkaldClient } from '@skald/client';
import { eventually, queryPostgres } from '@skald/event-store/testing';
import { Receiver } from '../support/receiver';
import type { Misbehaviour } from '../support/receiver';

/** One try in this many meets a fault of the receiver's own. */
const FAULT_EVERY = 7;

/** A game's backend that is told of each ending by a webhook, and that fails, hangs and redirects in turn. */
export class Subscriber {
  readonly findings: string[] = [];
  private secret = '';
  private webhookId = '';

  private constructor(
    private readonly operator: SkaldClient,
    readonly receiver: Receiver,
  ) {}

  static async start(operator: SkaldClient): Promise<Subscriber> {
    const subscriber = new Subscriber(operator, await Receiver.start());
    const { receiver } = subscriber;
    Object.assign(subscriber, await operator.createWebhook({ url: receiver.url, types: ['BattleEnded'] }));
    receiver.misbehave = subscriber.misbehave;
    return subscriber;
  }

  /** Holds what came to what is stored. Returns a line for each thing that is wrong. */
  async audit(store: string, patienceMs: number): Promise<string[]> {
    const rows = await queryPostgres(
      store,
      "select stream from events where type = 'BattleEnded' order by position",
    );
    const ended = rows.map(({ stream }) => stream.slice('battle-'.length));
    const webhook = this.operator.webhook(this.webhookId);
    await eventually(async () => {
      if ((await webhook.get()).lag > 0) throw new Error('The webhook has not caught up');
    }, patienceMs);

    const told = this.receiver.delivered.map(({ event }) => event.battleId);
    const first = ended.findIndex((battleId, index) => told[index] !== battleId);
    return [
      ...this.findings,
      ...(first < 0 ? [] : [`The end of battle ${ended[first]} was not delivered in its turn`]),
      ...(told.length === ended.length
        ? []
        : [`${ended.length} battles ended, and ${told.length} webhook ids were taken`]),
    ];
  }

  private readonly misbehave: Misbehaviour = (response, attempt) => {
    const { receiver, findings } = this;
    if (attempt.path !== new URL(receiver.url).pathname) findings.push('A redirect was followed');
    try {
      receiver.verify(this.secret, [attempt]);
    } catch (error) {
      findings.push(`The signature of ${attempt.id} is refused: ${(error as Error).message}`);
    }
    const turn = (receiver.tries.length - 1) / FAULT_EVERY;
    if (!Number.isInteger(turn)) return false;
    if (turn % 3 === 0) response.writeHead(500).end();
    if (turn % 3 === 1) response.writeHead(307, { location: `${receiver.url}/elsewhere` }).end();
    return true;
  };
}
