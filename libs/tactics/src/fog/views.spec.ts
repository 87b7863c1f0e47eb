import fc from 'fast-check';
import {
  CommittedDice,
  legalActions,
  openingOf,
  pick,
  playRandomFight,
  Referee,
  Refusal,
  Seed,
} from '@skald/engine';
import { loadShipped } from '@skald/engine/testing';
import { sideOf, sideOfTeam } from '../battle/roster';
import { tactics, TACTICS_VERSIONS } from '../ruleset';
import { arbitraryContent } from '../testing/arbitrary-content';
import { arbitraryEncounter } from '../testing/arbitrary-encounter';
import { watchersOf } from './sight';
import { outsideOf } from './sightings';

const RUNS = 12;
/** A command of so many events may be long, and leave some sightings to the next. */
const MANY = 300;

/** On so small a grid, only the short-sighted have much to miss. */
const foggedEncounter = fc
  .tuple(arbitraryEncounter, fc.infiniteStream(fc.integer({ min: 0, max: 3 })))
  .map(([setup, sights]) => ({
    ...setup,
    fogOfWar: true,
    teams: setup.teams.map((team) => ({
      ...team,
      members: team.members.map((member) => ({ ...member, overrides: { sight: sights.next().value } })),
    })),
  }));

/** Less what depends on who was in sight when it came about. */
function plain({ seenBy, exposedTo, statuses, comboProgress, ...combatant }) {
  return {
    ...combatant,
    statuses: statuses.map(({ actorId, teamId, ...status }) => status),
    comboProgress: comboProgress.map(({ hitIds, ...progress }) => progress),
  };
}

const byId = (combatants) => new Map(combatants.map((one) => [one.id, plain(one)]));

function expectTrueViews({ state, views }, content, wasLong: boolean) {
  for (const [audience, view] of Object.entries(views)) {
    const isOwn = (one) => audience !== 'spectators' && sideOf(one) === sideOfTeam(state, audience);
    const isSeen = (one) =>
      ['fled', 'conceded'].includes(one.condition)
        ? one.seenBy.includes(audience)
        : watchersOf({ state, content }, one).includes(audience) &&
          (!wasLong || one.seenBy.includes(audience));
    const due = state.combatants.flatMap((one) => (isOwn(one) ? one : isSeen(one) ? outsideOf(one) : []));
    expect(byId(view.combatants)).toEqual(byId(due));
    expect(view.turnOrder).toEqual(state.turnOrder);
    for (const { id, cells, remainingDuration } of view.zones) {
      expect(state.zones.find((zone) => zone.id === id)).toMatchObject({
        cells: expect.arrayContaining(cells),
        remainingDuration,
      });
    }
    if (state.activeTeamId === audience) {
      const { movementSpent, hasActed, freeAbilityIds = [], loot } = state;
      expect({ freeAbilityIds: [], ...view }).toMatchObject({
        movementSpent,
        hasActed,
        freeAbilityIds,
        loot: { [audience]: loot[audience] },
      });
    }
  }
}

describe('in generated fights under fog of war', () => {
  it("each audience's state has its own side as it is, the outside of those in sight, and nobody else", () => {
    fc.assert(
      fc.property(arbitraryContent, foggedEncounter, fc.string(), (files, request, text) => {
        const { content } = loadShipped(tactics, files);
        const setup = tactics.prepare(tactics.schemas.setupRequest.parse(request), content.compiled);
        const seed = Seed.fromText(text);
        const table = { ruleset: tactics, content: content.compiled, seed };
        const { referee } = Referee.start(
          table,
          openingOf({ ruleset: tactics, content, setup, seed, practice: true }),
        );
        const [{ position }, random] = [referee, new CommittedDice(seed, 'bot', 0, '')];
        for (let before = 0; position.views;) {
          expectTrueViews(position, content.compiled, position.version - before > MANY);
          before = position.version;
          const { actions } = legalActions(tactics, content.compiled, position, [
            position.state.activeTeamId,
          ]);
          const moves = actions.filter(({ type }) => type !== 'concede' && type !== 'flee');
          expect(
            random.roll(2) === 1 ? referee.playCommand() : referee.execute(pick(random, moves)),
          ).not.toBeInstanceOf(Refusal);
        }
      }),
      { numRuns: RUNS, endOnFailure: true },
    );
  });

  it.each(TACTICS_VERSIONS)('version $rulesVersion conforms', (ruleset) => {
    fc.assert(
      fc.property(arbitraryContent, foggedEncounter, fc.string(), (files, setup, seed) => {
        const { content } = loadShipped(ruleset, files);
        expect(playRandomFight({ ruleset, content, setup, seed }).state.closed).toBe(true);
      }),
      { numRuns: RUNS / 4, seed: ruleset.rulesVersion, endOnFailure: true },
    );
  });
});
