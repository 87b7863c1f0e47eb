import fc from 'fast-check';
import { between, idOf, oneOf, seldom, someOf, tagged } from './arbitrary-parts';

const MAX_ROUNDS = 6;

const terrain = fc
  .array(oneOf('open open open open difficult wall cover'), { minLength: 12, maxLength: 12 })
  .map((kinds) => kinds.map((kind, i) => ({ x: 1 + (i % 4), y: Math.floor(i / 4), kind })));

/** The last row has no walls. */
const openCell = fc.record({ x: between(0, 5), y: fc.constant(3) });

function member(fields: object, mayBeLate = true) {
  const start = seldom({
    statuses: someOf('status'),
    abilityIds: someOf('ability'),
    ...(mayBeLate && { arrivesInRound: between(1, 4) }),
  });
  return fc.record(start).map((more) => ({ ...fields, ...more }));
}

const teamId = oneOf('toString constructor third');
const combatantIds = fc.shuffledSubarray(['__proto__', 'second', 'brute', 'chief', 'rival'], {
  minLength: 1,
  maxLength: 2,
});
const objective = fc.oneof(
  tagged('type', 'survive', { teamId, rounds: between(2, MAX_ROUNDS) }),
  tagged('type', 'reach', {
    teamId,
    cells: fc.array(openCell, { minLength: 1, maxLength: 3 }),
    ...seldom({ combatantIds }),
  }),
  tagged('type', 'defeat', { teamId, combatantIds }),
  tagged('type', 'protect', { teamId, combatantIds }),
);

const team = (fields: object, members: fc.Arbitrary<object>[], more = {}) =>
  fc.record({ members: fc.tuple(...members), ...more }).map((drawn) => ({ ...fields, ...drawn }));

/** Three teams on `arbitraryContent`, with sides, reinforcements, starting statuses, hazards, cover and objectives. */
export const arbitraryEncounter = fc
  .record({
    grid: terrain.map((cells) => ({ width: 6, height: 4, terrain: cells })),
    maxRounds: fc.constant(MAX_ROUNDS),
    teams: fc.tuple(
      team({ id: 'toString' }, [
        member(
          { id: '__proto__', classId: 'constructor', items: [{ itemId: 'constructor', quantity: 2 }] },
          false,
        ),
        member({ id: 'second', classId: 'class-1' }),
      ]),
      team({ id: 'constructor', controller: 'bot' }, [
        member({ id: 'brute', monsterId: 'constructor' }),
        member({ id: 'chief', monsterId: 'monster-1', tierId: 'named' }),
      ]),
      team(
        { id: 'third', controller: 'bot' },
        [member({ id: 'rival', classId: 'class-2' }), member({ monsterId: 'monster-2' })],
        seldom({ side: oneOf('toString constructor') }),
      ),
    ),
    ...seldom({
      zones: fc.array(fc.record({ zoneId: idOf('zone'), position: openCell, direction: oneOf('n ne e') }), {
        minLength: 1,
        maxLength: 2,
      }),
      objectives: fc.array(objective, { minLength: 1, maxLength: 3 }),
    }),
  })
  .map((request): object => JSON.parse(JSON.stringify(request)));
