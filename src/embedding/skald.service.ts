import { Injectable } from '@nestjs/common';
import type { Envelope, LifecycleEvent, RulesetTypes } from '@skald/engine';
import { filter, mergeMap, skip, takeUntil } from 'rxjs';
import type { Observable } from 'rxjs';
import { requireSeat } from '../access/seats';
import { textOfAnswer } from '../battles/commands/answers';
import { BattleCommandDto } from '../battles/commands/battle-command.dto';
import { BattleService } from '../battles/commands/battle.service';
import { CreateBattle, CreateBattleHandler } from '../battles/commands/create-battle';
import { CreateBattleDto } from '../battles/commands/create-battle.dto';
import { RefusedCommands } from '../battles/commands/refused-commands';
import { battleIdOf } from '../battles/log/battle-log';
import { parseEnvelope } from '../battles/log/replay';
import { AtVersionDto, GetBattle, GetBattleHandler } from '../battles/queries/get-battle';
import { ListActions, ListActionsHandler } from '../battles/queries/list-actions';
import { BattleReader } from '../battles/reading/battle-reader';
import type { Stall } from '../battles/stalls/stall';
import { StoreTail } from '../battles/stream/store-tail';
import { Shutdown } from '../operations/shutdown';
import { asRejection } from '../requests/as-rejection';
import { OPERATOR } from '../requests/caller';
import type { Caller } from '../requests/caller';
import { readDto } from '../requests/dto';
import { idempotencyOf } from '../requests/idempotency';
import { requireStorableBody } from '../requests/json-body';
import type { JsonText } from '../requests/json-text';
import { accepted, Rejection, requireUuid } from '../requests/rejection';
import { ABANDONED } from '../secrets/derived-ids';
import { isMarker } from '../storage/markers';

// The requests and replies are those of the HTTP API.

export interface NewBattle<T extends RulesetTypes = RulesetTypes> {
  readonly scenario?: string;
  readonly ruleset?: T['id'];
  readonly setup?: T['setupRequest'];
  readonly seed?: string;
  readonly rulesVersion?: number;
  readonly contentHash?: string;
  readonly rulebook?: string;
  readonly turnTimeoutSeconds?: number;
  readonly lootTimeoutSeconds?: number;
  readonly metadata?: Readonly<Record<string, string>>;
}

export interface CreatedBattle<T extends RulesetTypes = RulesetTypes> {
  readonly battleId: string;
  readonly version: number;
  readonly practice: boolean;
  readonly botsPending: boolean;
  /** The token of each team that a client controls. */
  readonly seats: Readonly<Record<string, string>>;
  readonly spectatorToken: string;
  readonly state: T['state'];
}

export interface BattleView<T extends RulesetTypes = RulesetTypes> {
  readonly battleId: string;
  readonly ruleset: T['id'];
  readonly rulesVersion: number;
  readonly practice: boolean;
  readonly metadata: Readonly<Record<string, string>>;
  readonly contentHash: string;
  readonly fork: { readonly parentId: string; readonly parentVersion: number } | null;
  readonly version: number;
  readonly hash: string;
  /** In a battle with secrets, whose `state` this is. */
  readonly view?: string;
  readonly waitingFor: readonly string[];
  readonly turnDeadline: string | null;
  readonly deadlines?: Readonly<Record<string, string>>;
  readonly lootDeadline: string | null;
  readonly stalled?: Stall;
  readonly state: T['state'];
}

export interface Answer<T extends RulesetTypes = RulesetTypes> {
  readonly version: number;
  readonly hash: string;
  readonly botsPending: boolean;
  readonly events: readonly Envelope<T['event'] | LifecycleEvent>[];
}

export interface CommandOptions {
  /** Sends it as this team's seat, which is held to its own team, named in the log and shown no secret. By default as the operator. */
  readonly asTeam?: string;
  readonly idempotencyKey?: string;
}

/** With no ruleset named, a command is its `type` and any fields. */
type AnyCommand = RulesetTypes & { command: { readonly type: string; readonly [field: string]: unknown } };

/**
 * Skald for the host's own code. Name a game for its types: `SkaldService<TypesOf<typeof duel>>`. A request that is
 * turned down throws a `Rejection`, and a fault in a ruleset a `BrokenLaw`.
 */
@Injectable()
export class SkaldService<T extends RulesetTypes = AnyCommand> {
  /**
   * The events of all battles, secrets and all, as any server commits them, in order, from just after subscribing until shutdown. What is
   * committed while the host is down is not here: `GET /v1/events` has it.
   */
  readonly events$: Observable<Envelope<T['event'] | LifecycleEvent>>;

  /** @internal It takes handlers, since the buses know none until the host's own `onModuleInit` is over. */
  constructor(
    private readonly creating: CreateBattleHandler,
    private readonly getting: GetBattleHandler,
    private readonly listing: ListActionsHandler,
    private readonly battles: BattleService,
    private readonly reader: BattleReader,
    private readonly refused: RefusedCommands,
    tail: StoreTail,
    shutdown: Shutdown,
  ) {
    this.events$ = tail.commits$.pipe(
      skip(1),
      mergeMap((commits) =>
        [...commits].flatMap(([stream, events]) => (battleIdOf(stream) === undefined ? [] : events)),
      ),
      filter((event) => event.type !== ABANDONED && !isMarker(event)),
      mergeMap(({ data }) => [parseEnvelope(data)].filter((envelope) => envelope !== undefined)),
      takeUntil(shutdown.begun$),
    );
  }

  createBattle(
    battle: NewBattle<T>,
    options: Pick<CommandOptions, 'idempotencyKey'> = {},
  ): Promise<CreatedBattle<T>> {
    return replyOf(() => {
      const body = asSent(battle);
      const idempotency = idempotencyOf(options.idempotencyKey, OPERATOR, body);
      return this.creating.execute(new CreateBattle(readDto(CreateBattleDto, 'body', body), idempotency));
    });
  }

  /** It resolves once the events are durable. */
  sendCommand(
    battleId: string,
    command: (
      T['command'] | { readonly type: 'auto'; readonly teamId?: string } | { readonly type: 'abort' }
    ) & {
      readonly expectedVersion?: number;
      readonly expectedTurn?: number;
      readonly entropy?: string;
    },
    { asTeam, idempotencyKey }: CommandOptions = {},
  ): Promise<Answer<T>> {
    return replyOf<Answer<T>>(async () => {
      const caller = await this.callerFor(requireUuid('battle', battleId), asTeam);
      const sent = asSent(command);
      const [body, idempotency] = [
        readDto(BattleCommandDto, 'body', sent),
        idempotencyOf(idempotencyKey, caller, sent),
      ];
      return textOfAnswer(accepted(await this.battles.submit({ caller, battleId, body, idempotency })));
    }).catch((error: unknown) => {
      if (error instanceof Rejection && error.kind !== 'unavailable') {
        this.refused.note(
          battleId,
          { role: asTeam === undefined ? 'operator' : 'seat', teamId: asTeam },
          error.code,
        );
      }
      throw error;
    });
  }

  /** The whole truth, unless `view` names a team or `spectators`. */
  getBattle(
    battleId: string,
    options: { readonly version?: number; readonly view?: string } = {},
  ): Promise<BattleView<T>> {
    return replyOf(() => {
      const { version, view } = readDto(AtVersionDto, 'body', options);
      return this.getting.execute(new GetBattle(OPERATOR, battleId, version, view));
    });
  }

  /** Commands that can be sent as they are. */
  listActions(
    battleId: string,
    { asTeam }: Pick<CommandOptions, 'asTeam'> = {},
  ): Promise<{
    readonly version: number;
    readonly actions: readonly T['command'][];
    readonly targets?: object;
  }> {
    return replyOf(async () =>
      this.listing.execute(new ListActions(await this.callerFor(battleId, asTeam), battleId)),
    );
  }

  /** No token vouches for this seat, and a log that names one which does not exist would never verify. */
  private async callerFor(battleId: string, teamId: string | undefined): Promise<Caller> {
    if (teamId === undefined) return OPERATOR;
    requireSeat((await this.reader.open(OPERATOR, battleId).head()).teams, teamId);
    return { role: 'seat', battleId, teamId, generation: 0 };
  }
}

/** As it would have come over HTTP, so that the same is checked and the same is stored. */
function asSent(body: object): unknown {
  return requireStorableBody(JSON.parse(JSON.stringify(body)));
}

async function replyOf<Reply>(request: () => Promise<JsonText>): Promise<Reply> {
  try {
    return JSON.parse(await request()) as Reply;
  } catch (error) {
    throw asRejection(error) ?? error;
  }
}
