import { z } from 'zod';
import { firstDifference } from '../log/first-difference';
import { battleStateSchema, BrokenLaw, formatPath, printable, Refusal, shorten, winnersOf } from '../rules';
import type { BattleState, DomainEvent, Envelope, Ruleset } from '../rules';
import { advance, openBattle } from './battle';
import { proseOf } from './prose';
import { endingOf, ownOpeningOf, reenact } from './reenact';
import type { Reenacted } from './reenact';

const sideSchema = z
  .object({
    event: z.string().nullable().describe('Its event at `firstDifferentVersion`, in prose, if it has one'),
    winner: z.string().nullable(),
    winners: battleStateSchema.shape.winners,
  })
  .meta({ id: 'RerunSide' });

export const rerunSchema = z
  .object({
    battleId: z.string(),
    differs: z.boolean(),
    firstDifferentVersion: z.int().nullable(),
    difference: z.string().nullable().describe('Which field of that event differs, and how'),
    outcomeDiffers: z.boolean().describe('Whether the winners do'),
    recorded: sideSchema,
    rerun: sideSchema,
    botsFinished: z
      .boolean()
      .describe('A recorded command was no longer legal, or none was left, before the end'),
    illegalCommand: z
      .object({ version: z.int(), type: z.string(), code: z.string(), detail: z.string() })
      .nullable()
      .describe('Where the bots took over, and why'),
  })
  .meta({ id: 'Rerun' });
export type RerunReport = z.infer<typeof rerunSchema>;

export interface RerunPlan {
  readonly ruleset: Ruleset;
  readonly log: readonly Envelope[];
  /** Compiled. */
  readonly content: unknown;
  /** The battle's own, which is needed only to describe a difference. */
  readonly recordedContent: () => unknown;
}

interface Divergence {
  readonly version: number;
  readonly difference: string;
  readonly prose: string | null;
}

/** Plays an ended battle again with other content, and says where and how that would have changed it. */
export function rerun(plan: RerunPlan): RerunReport | Refusal {
  const [first] = plan.log;
  const ending = endingOf(plan.log);
  if (!first || !ending) return new Refusal('battle-not-ended', 'only a battle that has ended can be rerun');
  const watch = new DivergenceWatch(plan);
  let played: ReturnType<typeof playOut>;
  try {
    played = playOut(plan, watch);
  } catch (error) {
    if (!(error instanceof BrokenLaw)) throw error;
    const cause = error.cause instanceof Error ? error.cause.message : error.particulars;
    return new Refusal('not-playable', `this battle cannot be played with that content: ${cause}`);
  }

  const { state, illegal, botsFinished } = played;
  const divergence = watch.finish();
  return {
    battleId: first.battleId,
    differs: divergence !== undefined,
    firstDifferentVersion: divergence?.version ?? null,
    difference: divergence?.difference ?? null,
    outcomeDiffers: firstDifference(winnersOf(ending), winnersOf(state)) !== undefined,
    recorded: sideOf(ending, divergence && recordedProse(plan, first, divergence.version)),
    rerun: sideOf(state, divergence?.prose),
    botsFinished,
    illegalCommand: illegal,
  };
}

function playOut(
  { ruleset, content, log }: RerunPlan,
  watch: DivergenceWatch,
): { state: BattleState; illegal: RerunReport['illegalCommand']; botsFinished: boolean } {
  let last: Reenacted | undefined;
  for (last of reenact({ ruleset, content, observe: (event, state) => watch.see(event, state) }, log)) {
    if (last.refusal) break;
  }
  if (!last) throw new RangeError('A battle has an opening');
  const { referee, version, command, refusal } = last;
  const { state } = referee.position;
  if (refusal) watch.seeRefusal(refusal);
  const botsFinished = state.status === 'active';
  while (state.status === 'active') referee.playTurn();
  const illegal =
    refusal && botsFinished
      ? { version, type: command.type, code: refusal.code, detail: refusal.detail }
      : null;
  return { state, illegal, botsFinished };
}

/** Follows the rerun's events along the log, until one differs. Until then their versions are the same. */
class DivergenceWatch {
  private version: number;
  private found: Divergence | undefined;

  constructor(private readonly plan: RerunPlan) {
    this.version = ownOpeningOf(plan.log);
  }

  see(event: DomainEvent, state: BattleState): void {
    if (this.found) return;
    const { ruleset, content, log } = this.plan;
    const difference = differenceOf(log[this.version++], event);
    if (difference === undefined) return;
    this.found = { version: this.version, difference, prose: proseOf(ruleset, content, state, event) };
  }

  seeRefusal({ detail }: Refusal): void {
    const prose = printable(`The command is refused: ${detail}.`);
    this.found ??= { version: this.version + 1, difference: 'its command is no longer legal', prose };
  }

  finish(): Divergence | undefined {
    if (this.found ?? this.version === this.plan.log.length) return this.found;
    return { version: this.version + 1, difference: 'the rerun has no more events', prose: null };
  }
}

function differenceOf(recorded: DomainEvent | undefined, event: DomainEvent): string | undefined {
  if (!recorded) return 'the log has no more events';
  if (recorded.type !== event.type) return `it is ${event.type}, and was ${recorded.type}`;
  // The same events give the same state, but for fields that a later release has added to it.
  const found = event.type === 'StateRevealed' ? undefined : firstDifference(recorded.data, event.data);
  return found && `${formatPath(found.path)} is ${show(found.expected)}, and was ${show(found.recorded)}`;
}

function show(value: unknown): string {
  return value === undefined ? 'absent' : shorten(JSON.stringify(value), 80);
}

function recordedProse(
  { ruleset, log, recordedContent }: RerunPlan,
  first: Envelope,
  version: number,
): string | null {
  const envelope = log[version - 1];
  if (!envelope) return null;
  const battle = openBattle(ruleset, first);
  for (const earlier of log.slice(1, version)) advance(ruleset, battle, earlier);
  return proseOf(ruleset, recordedContent(), battle.state, envelope);
}

function sideOf(
  { winner = null, winners }: Pick<BattleState, 'winner' | 'winners'>,
  event: string | null = null,
): RerunReport['recorded'] {
  return { event, winner, ...(winners && { winners }) };
}
