import { messageOf } from '../error-code';
import { StoreMisconfigured, StoreUnavailable } from '../errors';
import type { NewEvent } from '../event-store';
import { NodeFailure } from './kurrentdb-failures';
import { KurrentDbNode } from './kurrentdb-node';
import type { LogRecord } from './kurrentdb-records';
import { appendToStream, readLastRecord, readStream } from './kurrentdb-requests';
import type { KurrentDbUrl } from './kurrentdb-url';

/** Sends calls to the leader. When that fails or falls silent, the next call looks for the leader again. */
export class KurrentDbConnection {
  private readonly nodes = new Set<KurrentDbNode>();
  private leader: KurrentDbNode | undefined;
  private search: Promise<KurrentDbNode> | undefined;
  /** The URL need not name the leader, and the nodes that it does name may be down. */
  private lastLeader: string | undefined;
  private closed = false;

  constructor(readonly url: KurrentDbUrl) {}

  /** Runs `work` a second time if the node has become a follower, which turns a call down before acting on it. */
  async call<T>(work: (leader: KurrentDbNode) => Promise<T>, mayRepeat = true): Promise<T> {
    const node = this.leader ?? (await this.findLeader());
    try {
      return await work(node);
    } catch (error) {
      if (!(error instanceof NodeFailure)) throw error;
      if (node === this.leader) {
        this.leader = undefined;
        this.lastLeader = error.leader ?? node.address;
        node.retire();
      }
      if (error.leader !== undefined && mayRepeat) return this.call(work, false);
      throw this.unavailable([error]);
    }
  }

  /** Appends if the stream holds `expectedVersion` events. Returns how many it held, or that it was too much. */
  async append(
    stream: string,
    expectedVersion: number,
    events: readonly NewEvent[],
  ): Promise<number | 'too large'> {
    const requests = appendToStream(stream, expectedVersion, events);
    const response = await this.call((leader) => leader.append(requests));
    if (response === 'too large') return response;
    if (response.hasSuccess()) return expectedVersion;
    const conflict = response.getWrongExpectedVersion();
    const found = conflict?.hasCurrentRevision() ? Number(conflict.getCurrentRevision()) + 1 : 0;
    // A refusal must never read as success, whatever revision came with it.
    if (!conflict || found === expectedVersion) {
      throw this.unavailable([new Error(`it refused an append to ${stream} at the right version`)]);
    }
    return found;
  }

  read(stream: string, after: number, limit: number): Promise<LogRecord[]> {
    return this.call((leader) => leader.read(readStream(stream, after, limit)));
  }

  close(): void {
    this.closed = true;
    this.leader = undefined;
    for (const node of this.nodes) node.close();
  }

  private findLeader(): Promise<KurrentDbNode> {
    if (this.closed) throw new StoreUnavailable('the store is closed');
    return (this.search ??= this.askEveryNode().finally(() => (this.search = undefined)));
  }

  /**
   * Only the leader answers a read, and a follower says where it is. Asking all at once means that a silent node delays
   * nothing. The read is of `$all`, so a user who lacks that right is found out before anything is written.
   */
  private async askEveryNode(): Promise<KurrentDbNode> {
    const asked = new Map<string, KurrentDbNode>();
    let searching = true;
    const ask = async (address: string): Promise<KurrentDbNode> => {
      const node = this.connect(address);
      asked.set(address, node);
      try {
        await node.read(readLastRecord());
        return node;
      } catch (error) {
        const leader = error instanceof NodeFailure ? error.leader : undefined;
        if (leader === undefined || asked.has(leader) || !searching || this.closed) throw error;
        return ask(leader);
      }
    };

    const addresses = new Set([...this.url.addresses, ...(this.lastLeader ? [this.lastLeader] : [])]);
    try {
      const leader = await Promise.any([...addresses].map(ask));
      asked.delete(leader.address);
      if (!this.closed) this.leader = leader;
      return leader;
    } catch (error) {
      const failures = (error as AggregateError).errors as unknown[];
      throw failures.find((failure) => failure instanceof StoreMisconfigured) ?? this.unavailable(failures);
    } finally {
      searching = false;
      for (const node of asked.values()) node.close();
    }
  }

  private connect(address: string): KurrentDbNode {
    const node: KurrentDbNode = new KurrentDbNode(this.url, address, () => this.nodes.delete(node));
    this.nodes.add(node);
    return node;
  }

  private unavailable(failures: readonly unknown[]): StoreUnavailable {
    const reasons = failures.map(messageOf).join('; ');
    return new StoreUnavailable(`${this.url.label} is unavailable: ${reasons}`, { cause: failures[0] });
  }
}
