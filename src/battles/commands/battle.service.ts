import { Injectable } from '@nestjs/common';
import {
  actingTeam,
  deadlineOf,
  extended,
  isBotsTurn,
  isOperatorCommand,
  needsTurn,
  outOfTurn,
  readCommand,
  turnDeadlineOf,
} from '@skald/engine';
import type { Audience, Command } from '@skald/engine';
import { StoreUnavailable } from '@skald/event-store';
import { Metrics } from '../../operations/metrics';
import { asRejection } from '../../requests/as-rejection';
import { claimOf, requireAccessTo } from '../../requests/caller';
import type { Caller } from '../../requests/caller';
import type { Idempotency } from '../../requests/idempotency';
import {
  forbidden,
  invalidRequest,
  Rejection,
  rejectionOf,
  turnConflict,
  versionConflict,
} from '../../requests/rejection';
import { KeyEpochs } from '../../storage/key-epochs';
import type { LiveBattle } from '../live/live-battle';
import { LiveBattles } from '../live/live-battles';
import { Showings } from '../log/showings';
import { audienceOf, SecretForks } from '../reading/audiences';
import { Stalls } from '../stalls/stalls';
import { ServerTurns } from '../turns/server-turns';
import { Answers } from './answers';
import type { Answer } from './answers';
import type { BattleCommandDto } from './battle-command.dto';

export interface Submission {
  readonly caller: Caller;
  readonly battleId: string;
  readonly body: BattleCommandDto;
  readonly idempotency: Idempotency | undefined;
}

interface Repeat {
  readonly playedBeforeAt: number;
  readonly by: Idempotency;
}

/** What came of a command while it had the battle to itself. */
type Outcome = { readonly played: Answer } | Repeat | { readonly forGood: Rejection } | Rejection;

/** Takes a battle's commands, whatever they came by. */
@Injectable()
export class BattleService {
  constructor(
    private readonly battles: LiveBattles,
    private readonly answers: Answers,
    private readonly showings: Showings,
    private readonly forks: SecretForks,
    private readonly turns: ServerTurns,
    private readonly stalls: Stalls,
    private readonly epochs: KeyEpochs,
    private readonly metrics: Metrics,
  ) {}

  /** The command's durable events and the bots' after them, or why it has none. It throws for a fault in code or in the store. */
  async submit(submission: Submission): Promise<Answer | Rejection> {
    try {
      requireAccessTo(submission.caller, submission.battleId);
      return await this.epochs.decideFinally(submission.idempotency, (idempotency, isLast) =>
        this.answer(extended(submission, { idempotency }), isLast),
      );
    } catch (error) {
      const rejection = error instanceof StoreUnavailable ? undefined : asRejection(error);
      if (!rejection) throw error;
      return rejection;
    }
  }

  /** It returns a rejection that no later try could escape, and throws any other. */
  private async answer(submission: Submission, isLast: boolean): Promise<Answer | Rejection> {
    const { caller, battleId } = submission;
    let audience: Audience | undefined;
    let outcome = await this.battles.change(battleId, async (live): Promise<Outcome> => {
      if (this.forks.mayBeClosedTo(caller, live.battle)) await this.forks.requireOpenTo(caller, live.battle);
      audience = audienceOf(caller, live.battle);
      const decided = await this.decide(live, submission);
      return decided instanceof Rejection && live.battle.state.closed ? { forGood: decided } : decided;
    });
    if (isLast && outcome instanceof Rejection && outcome.code === 'turn-expired') {
      outcome = (await this.leaveToTimer(submission)) ?? outcome;
    }
    // Outside `change`, so that other requests get their turn at the battle between the bots' turns.
    if ('played' in outcome || 'by' in outcome) {
      const claim = claimOf(caller, battleId);
      const answer = await ('played' in outcome
        ? this.answers.withBotTurns(battleId, outcome.played)
        : this.answers.repeat(battleId, outcome.playedBeforeAt, outcome.by, claim));
      if (audience === undefined) return answer;
      const events = await this.showings.shownTo(audience, battleId, claim)(answer.events);
      return extended(answer, { events });
    }
    const rejection = 'forGood' in outcome ? outcome.forGood : outcome;
    if (rejection.code === 'version-conflict' && (isLast || rejection !== outcome)) {
      this.metrics.conflicts.inc({ kind: 'expected-version' });
    }
    if (rejection === outcome) throw rejection;
    return rejection;
  }

  /** An earlier try that was decided in time can land until the timer's turn has, so a retry waits to see which does. */
  private async leaveToTimer({ battleId, idempotency }: Submission): Promise<Repeat | undefined> {
    let repeat: Repeat | undefined;
    if (idempotency?.epoch?.isRetry) {
      await this.turns.playOne(battleId, { isPrompt: true });
      repeat = await this.battles.use(battleId, (live) => repeatOf(live, idempotency));
    }
    this.turns.wake(battleId);
    return repeat;
  }

  private async decide(live: LiveBattle, { caller, body, idempotency }: Submission): Promise<Outcome> {
    const repeat = idempotency && (await repeatOf(live, idempotency));
    if (repeat) return repeat;

    const { battle, ruleset } = live;
    const shape = readCommand(ruleset, { type: body.type, ...body.others }, caller.teamId);
    if (!shape.ok) return invalidRequest(shape.problems);
    const command = shape.value;
    const rejection =
      lackOfAuthority(live, caller, command) ?? (await this.untimely(live, caller, command, body));
    if (rejection) return rejection;
    await this.epochs.requireOpen(idempotency);

    const sealed = await live.play(command, {
      sender: caller.role === 'seat' ? 'team' : 'operator',
      teamId: caller.teamId,
      auto: command.type === 'auto' || undefined,
      entropy: body.entropy,
      idempotency,
    });
    if (sealed instanceof Rejection) return sealed;
    this.metrics.commands.inc({ ruleset: battle.ruleset, type: command.type });
    const events = sealed.map(({ version, type, text }) => ({ version, type, data: text }));
    return {
      played: { version: battle.version, hash: battle.hash, events, botsPending: isBotsTurn(battle) },
    };
  }

  private async untimely(
    { battle, ruleset }: LiveBattle,
    caller: Caller,
    command: Command,
    { expectedVersion = battle.version, expectedTurn = battle.state.turn }: BattleCommandDto,
  ): Promise<Rejection | undefined> {
    if (expectedVersion !== battle.version) return versionConflict(expectedVersion, battle.version);
    if (expectedTurn !== battle.state.turn) {
      return turnConflict(expectedTurn, battle.state.turn, battle.version);
    }
    const refusal = outOfTurn(ruleset, battle, command, caller.teamId);
    if (refusal) return rejectionOf(refusal);
    if (battle.turnTimeoutSeconds === null || !needsTurn(ruleset, command)) return undefined;
    // A command out of turn is late if the turn is, since the timer is about to move the battle on.
    const deadline = battle.waits
      ? deadlineOf(battle, actingTeam(ruleset, battle, command, caller.teamId))
      : turnDeadlineOf(battle);
    if ((deadline ?? Infinity) > Date.now()) return undefined;
    // A turn that the timer cannot play is left to its player.
    if ((await this.stalls.of([battle], caller)).get(battle.battleId)?.work === 'turn') return undefined;
    return new Rejection(
      'refused',
      'turn-expired',
      'the turn has passed its deadline, and the bot plays the rest of it',
    );
  }
}

async function repeatOf(live: LiveBattle, by: Idempotency): Promise<Repeat | undefined> {
  const playedBeforeAt = await live.versionOfKey(by.keyHash);
  return playedBeforeAt === undefined ? undefined : { playedBeforeAt, by };
}

function lackOfAuthority(
  { battle, ruleset }: LiveBattle,
  caller: Caller,
  command: Command,
): Rejection | undefined {
  if (caller.role === 'spectator') return forbidden('a spectator token may not send commands');
  if (caller.role === 'operator') return undefined;
  if (command.type === 'abort') return forbidden('only the operator may abort a battle');
  if (isOperatorCommand(ruleset, command)) return forbidden(`only the operator may send ${command.type}`);
  // A command that acts for no team names something that does not exist, and the rules will say what.
  const teamId = actingTeam(ruleset, battle, command, caller.teamId) ?? caller.teamId;
  return teamId === caller.teamId
    ? undefined
    : forbidden(`this token commands ${caller.teamId}, not ${teamId}`);
}
