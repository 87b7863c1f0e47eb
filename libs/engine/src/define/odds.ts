import { Refusal } from '../rules';
import type { Dice, DomainEvent } from '../rules';
import type { Outcome } from './definition';

const MAX_WAYS = 10_000;
const MAX_DICE = 100;

/** Plays a command once for every way that its dice can fall, and gathers the ways that cause the same events. */
export function everyOutcome(
  play: (dice: Dice) => readonly DomainEvent[] | Refusal,
): { outcomes: Outcome[] } | Refusal {
  const outcomes = new Map<string, Outcome>();
  // An odometer: the last die that can still go up does, and those after it start again.
  const faces: { face: number; sides: number }[] = [];
  for (let ways = 0; ways < MAX_WAYS; ways++) {
    let rolled = 0;
    const roll = (sides: number): number => {
      // Past the most dice they vary, so that a rule which rolls again on a 1 comes to its end.
      if (rolled >= MAX_DICE) return (rolled++ % sides) + 1;
      return (faces[rolled++] ??= { face: 1, sides }).face;
    };
    const events = play({ roll });
    if (rolled > MAX_DICE) break;
    if (events instanceof Refusal) return events;
    const key = JSON.stringify(events);
    const chance = faces.reduce((product, { sides }) => product / sides, 1);
    outcomes.set(key, { chance: chance + (outcomes.get(key)?.chance ?? 0), events });

    faces.length = faces.findLastIndex(({ face, sides }) => face < sides) + 1;
    const last = faces.at(-1);
    if (!last) return { outcomes: [...outcomes.values()] };
    last.face += 1;
  }
  return new Refusal('odds-too-large', `the dice of this command can fall in more than ${MAX_WAYS} ways`);
}
