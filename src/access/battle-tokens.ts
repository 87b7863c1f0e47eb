import { Inject, Injectable } from '@nestjs/common';
import { sha256 } from '@skald/engine';
import type { EventStore } from '@skald/event-store';
import { LRUCache } from 'lru-cache';
import { EVENT_STORE } from '../injection';
import type { TokenHolder } from '../requests/caller';
import { keyUseOf, requireSameRequest } from '../requests/idempotency';
import type { Idempotency, KeyUse } from '../requests/idempotency';
import { isSameMac, Keyring } from '../secrets/keyring';
import type { Secret } from '../secrets/keyring';
import { readWhole } from '../storage/read-stream';
import { StreamQueue } from '../storage/stream-queue';

/** The store holds only how often a token was replaced. The token itself is derived, and never stored. */
interface TokenReplaced extends Partial<KeyUse> {
  readonly teamId?: string;
  readonly generation: number;
  readonly secretId: string;
}

/** Stands for all the replacements before it, once their battle is erased. A team's id may be a player's name. */
interface TokensKept {
  /** The present generation of each token that was replaced, by `holderHash`. */
  readonly generations: Readonly<Record<string, number>>;
}

type TokenEvent = (TokenReplaced | TokensKept) & { readonly version: number };

const TOKEN = /^(?:spectator|seat\.([\w-]+))\.([0-9a-f-]{36})\.(\d{1,9})\.([\w-]+)$/;

export function tokenStream(battleId: string): string {
  return `tokens-${battleId}`;
}

@Injectable()
export class BattleTokens {
  private readonly queue = new StreamQueue();
  /** Of the tokens whose MAC was found good lately. A seat sends the same one with each command. */
  private readonly holders = new LRUCache<string, TokenHolder>({ max: 10_000 });

  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    private readonly keyring: Keyring,
  ) {}

  /** A seat's token, or without a team the spectators'. A battle starts with generation 0 of each. */
  mint(secretId: string, battleId: string, teamId: string | undefined, generation = 0): string {
    const role = teamId === undefined ? 'spectator' : `seat.${Buffer.from(teamId).toString('base64url')}`;
    return sealed(this.keyring.find(secretId) ?? this.keyring.newest, `${role}.${battleId}.${generation}`);
  }

  /** Whom a token was made for, if this installation made it. It may have been revoked since. */
  holderOf(token: string): TokenHolder | undefined {
    const known = this.holders.get(token);
    if (known) return known;
    const holder = this.check(token);
    if (holder) this.holders.set(token, holder);
    return holder;
  }

  async isRevoked({ battleId, teamId, generation }: TokenHolder): Promise<boolean> {
    // A generation is the version of the event that issued it, so only later events can have replaced it.
    if (!(await this.store.hasEventsAfter(tokenStream(battleId), generation))) return false;
    return (await this.eventsAfter(battleId, generation)).some((later) =>
      'generations' in later
        ? (later.generations[holderHash(battleId, teamId)] ?? 0) > generation
        : later.teamId === teamId,
    );
  }

  /** A new token, which revokes the old. */
  replace(
    battleId: string,
    teamId: string | undefined,
    idempotency: Idempotency | undefined,
  ): Promise<string> {
    return this.queue.run(battleId, async () => {
      const earlier = await this.eventsAfter(battleId, 0);
      const version = earlier.at(-1)?.version ?? 0;
      let replaced: TokenReplaced | undefined =
        idempotency &&
        earlier
          .filter((event) => 'generation' in event)
          .find(({ keyHash }) => keyHash === idempotency.keyHash);
      if (replaced && idempotency) requireSameRequest(idempotency, replaced.fingerprint);
      if (!replaced) {
        replaced = {
          teamId,
          generation: version + 1,
          secretId: this.keyring.newest.id,
          ...(idempotency && keyUseOf(idempotency)),
        };
        const event = { type: 'TokenReplaced', data: JSON.stringify(replaced) };
        await this.store.append(tokenStream(battleId), version, [event]);
      }
      return this.mint(replaced.secretId, battleId, teamId, replaced.generation);
    });
  }

  /** Removes the teams' ids, and keeps revoked what was revoked. */
  anonymise(battleId: string): Promise<void> {
    const stream = tokenStream(battleId);
    return this.queue.run(battleId, async () => {
      const earlier = await this.eventsAfter(battleId, 0);
      const version = earlier.at(-1)?.version;
      if (version === undefined) return;
      const generations = earlier.flatMap((event) =>
        'generations' in event
          ? Object.entries(event.generations)
          : [[holderHash(battleId, event.teamId), event.generation] as const],
      );
      const kept: TokensKept = { generations: Object.fromEntries(generations) };
      await this.store.append(stream, version, [{ type: 'TokensKept', data: JSON.stringify(kept) }]);
      await this.store.truncate(stream, version + 1);
    });
  }

  private check(token: string): TokenHolder | undefined {
    const [, team, battleId, generation] = TOKEN.exec(token) ?? [];
    const claim = token.slice(0, token.lastIndexOf('.'));
    if (
      battleId === undefined ||
      !this.keyring.all.some((secret) => isSameMac(token, sealed(secret, claim)))
    ) {
      return undefined;
    }
    const holder = { battleId, generation: Number(generation) };
    return team === undefined
      ? { role: 'spectator', ...holder }
      : { role: 'seat', teamId: Buffer.from(team, 'base64url').toString(), ...holder };
  }

  private async eventsAfter(battleId: string, after: number): Promise<TokenEvent[]> {
    const events = await readWhole(this.store, tokenStream(battleId), after);
    return events.map(({ data, version }) => ({ ...(JSON.parse(data) as TokenEvent), version }));
  }
}

function holderHash(battleId: string, teamId: string | undefined): string {
  return sha256(JSON.stringify([battleId, teamId]));
}

function sealed(secret: Secret, claim: string): string {
  return `${claim}.${secret.mac('token', claim)}`;
}
