import { unlessErased } from '../errors';
import { Listing } from '../http/listing';
import type { CallOptions, Transport, WriteOptions } from '../http/transport';
import type {
  Character,
  CharacterAnswer,
  CharacterCommand,
  CharacterEvent,
  ErasedCharacter,
} from './character-types';

/** The routes of one character. */
export class CharacterClient {
  /** @internal */
  constructor(
    private readonly transport: Transport,
    readonly id: string,
  ) {}

  get(options?: CallOptions): Promise<Character> {
    return this.transport.get(['characters', this.id], {}, options);
  }

  send(
    command: CharacterCommand,
    {
      expectedVersion,
      reason,
      ...options
    }: WriteOptions & { readonly expectedVersion?: number; readonly reason?: string } = {},
  ): Promise<CharacterAnswer> {
    const body = {
      ...command,
      ...(expectedVersion !== undefined && { expectedVersion }),
      ...(reason !== undefined && { reason }),
    };
    return this.transport.write(['characters', this.id, 'commands'], body, options);
  }

  /** With `battles`, its battles, their forks and its simulations too. If that had been done, there is no reply and no error. */
  erase({ battles, signal }: CallOptions & { readonly battles?: boolean } = {}): Promise<
    ErasedCharacter | undefined
  > {
    const path = ['characters', this.id];
    return this.transport
      .json<ErasedCharacter>({ method: 'DELETE', path, query: { battles }, signal })
      .catch(unlessErased);
  }

  /** Its ledger, oldest first. */
  events(
    filter: { readonly after?: number; readonly limit?: number } = {},
    options?: CallOptions,
  ): Listing<CharacterEvent, number> {
    return new Listing(async (after = filter.after) => {
      const { events, next } = await this.transport.get<{ events: CharacterEvent[]; next: number | null }>(
        ['characters', this.id, 'events'],
        { ...filter, after },
        options,
      );
      return { items: events, next };
    });
  }
}
