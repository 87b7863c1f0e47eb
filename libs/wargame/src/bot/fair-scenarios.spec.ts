import { shippedScenarios } from '@skald/engine/testing';
import { botGame } from '../testing/bot-game';
import { shipped } from '../testing/skirmish';
import { wargame } from '../wargame';

// So few games catch only a gross bias: each bound is about three standard errors from the rate in docs/wargame.md.
const GAMES = 120;
const MOST_LEAD = 0.27;
const MOST_DRAWN = 0.27;
const MOST_LOST_EARLY = 0.3;

describe.each(['ford-patrol', 'border-clash'])('%s between the bots', (scenario) => {
  const { setup } = shippedScenarios(wargame).find(({ id }) => id === scenario);
  let games: { winner: string | null; lostEarly: string[] }[];
  const shareOf = (holds: (game: (typeof games)[number]) => boolean) => games.filter(holds).length / GAMES;

  beforeAll(() => {
    games = Array.from({ length: GAMES }, (_, run) => {
      const lostEarly = [];
      const { state } = botGame(setup, `fair ${run}`, shipped, ({ type, data }, { round }) => {
        if (round === 1 && ['UnitDestroyed', 'UnitRouted'].includes(type)) lostEarly.push(data.unitId);
      });
      return { winner: state.winner, lostEarly };
    });
  }, 60_000);

  it('is won about as often by each team, and seldom drawn', () => {
    const [first, second] = setup.teams.map(({ id }) => shareOf(({ winner }) => winner === id));
    expect(Math.abs(first - second)).toBeLessThan(MOST_LEAD);
    expect(1 - first - second).toBeLessThan(MOST_DRAWN);
  });

  it('seldom loses any one unit in round 1, the fastest included', () => {
    const lost = [...new Set(games.flatMap(({ lostEarly }) => lostEarly))];
    expect(lost.filter((id) => shareOf(({ lostEarly }) => lostEarly.includes(id)) > MOST_LOST_EARLY)).toEqual(
      [],
    );
  });
});
