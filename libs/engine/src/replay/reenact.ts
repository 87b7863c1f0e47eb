import { Seed } from '../dice/seed';
import { Referee } from '../play/referee';
import type { PlayContext } from '../play/referee';
import { isLifecycleEvent, Refusal } from '../rules';
import type { Command, Envelope } from '../rules';
import { advance, openBattle, openingIn } from './battle';

/** A recorded command that has just been played again, or refused. The opening is the first. */
export interface Reenacted {
  readonly referee: Referee;
  /** Of its first event in the log. */
  readonly version: number;
  readonly command: Command;
  readonly refusal?: Refusal;
}

/** The version of a log's last `BattleForked`, or else 1. What follows it was rolled with the battle's own seed. */
export function ownOpeningOf(log: readonly Envelope[]): number {
  return log.findLast(({ type }) => type === 'BattleForked')?.version ?? 1;
}

export function endingOf(
  log: readonly Envelope[],
): { winner: string | null; winners?: string[]; seed: string } | undefined {
  const ending = log.find(({ type }) => type === 'BattleEnded');
  return ending && isLifecycleEvent(ending) && ending.type === 'BattleEnded' ? ending.data : undefined;
}

/**
 * Plays the commands of an ended battle again, with its seed. Each rolls at the position that it had in the log, so
 * that other content, which may cause an event more or less, leaves the later rolls as they were.
 */
export function* reenact(given: Omit<PlayContext, 'seed'>, log: readonly Envelope[]): Generator<Reenacted> {
  const [first] = log;
  const ending = endingOf(log);
  if (!first || !ending) throw new RangeError('Only a battle that has ended can be played again');
  const context = { ...given, seed: Seed.fromHex(ending.seed), isRehearsal: true };
  const opening = ownOpeningOf(log);

  let referee: Referee;
  if (opening === 1) ({ referee } = Referee.start(context, openingIn(first)));
  else {
    const battle = openBattle(context.ruleset, first);
    for (const envelope of log.slice(1, opening)) advance(context.ruleset, battle, envelope);
    referee = new Referee(context, battle);
  }
  yield { referee, version: opening, command: { type: 'start' } };

  for (const { version, command: record } of log.slice(opening)) {
    if (!record) continue;
    referee.position.version = version - 1;
    const outcome = referee.execute(record.body, record.entropy);
    yield { referee, version, command: record.body, ...(outcome instanceof Refusal && { refusal: outcome }) };
  }
}
