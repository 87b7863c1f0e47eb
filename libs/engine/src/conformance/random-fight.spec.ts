import { loadContent } from '../content/load-content';
import { Refusal } from '../rules';
import type { Ruleset } from '../rules';
import { duel, DUEL_FILE, DUEL_SETUP } from '../testing/duel';
import type { Duel } from '../testing/duel';
import { playRandomFight } from './random-fight';

const content = loadContent(duel, [[DUEL_FILE]]).content!;

const check = (changes: Partial<Ruleset<Duel>> = {}) =>
  playRandomFight({
    ruleset: { ...duel, ...changes },
    content,
    setup: DUEL_SETUP,
    seed: 'conformance',
    maxCommands: 50,
  });

describe('the conformance suite', () => {
  it('passes a sound ruleset, having played it to the close and met refusals', () => {
    const { state, refusalCodes } = check();
    expect(state.closed).toBe(true);
    expect(refusalCodes).toContain('not-your-turn');
  });

  let hidden = 0;
  it.each<[string, Partial<Ruleset<Duel>>, RegExp]>([
    [
      'lists an illegal action',
      {
        actions: ({ activeTeamId }) => ({
          actions: [{ type: 'strike', teamId: activeTeamId!, weaponId: 'spoon' }],
        }),
      },
      /listed action .* was refused/,
    ],
    [
      'rolls before it refuses',
      {
        decide: (play, command) => (
          play.state.status === 'active' && play.dice.roll(6),
          duel.decide(play, command)
        ),
      },
      /refused after a roll/,
    ],
    [
      'changes the state when it refuses',
      {
        decide(play, command) {
          const refusal = duel.decide(play, command);
          if (refusal) play.state.round += 1;
          return refusal;
        },
      },
      /changed the state/,
    ],
    [
      'changes the state outside evolve',
      { decide: (play, command) => duel.decide(play, command) ?? void (play.state.round += 1) },
      /other than evolve/,
    ],
    [
      'depends on something outside the state',
      {
        decide: (play, command) =>
          duel.decide({ ...play, dice: { roll: (sides) => (hidden++ % sides) + 1 } }, command),
      },
      /other events the second time/,
    ],
    [
      'never ends',
      {
        initialState: (setup) => ({
          ...duel.initialState(setup),
          fighters: setup.teams.map(({ id }) => ({ id, health: 1e6 })),
        }),
      },
      /still going/,
    ],
    [
      'passes to another team within a turn',
      { evolve: (state, event) => void (duel.evolve(state, event), (state.turn = 1)) },
      /changed within a turn/,
    ],
    ['accepts a command that does nothing', { decide: () => undefined }, /changed nothing/],
    [
      'refuses with an undeclared code',
      { decide: (play, command) => duel.decide(play, command) && new Refusal('no', 'no') },
      /not declared/,
    ],
    [
      'ignores unknown events',
      {
        evolve: (state, event) =>
          String(event.type) === 'NoSuchEvent' ? undefined : duel.evolve(state, event),
      },
      /unknown event is ignored/,
    ],
    [
      'emits a field that its schema lacks',
      {
        start: (play) =>
          play.emit({ type: 'TurnStarted', data: { teamId: 'red', secret: 1 } as { teamId: string } }),
      },
      /differs from what its schema/,
    ],
    [
      'feeds its own effects for ever',
      {
        start(play) {
          for (;;) play.emit({ type: 'TurnStarted', data: { teamId: 'red' } });
        },
      },
      /more than 10000 events/,
    ],
  ])('fails a ruleset that %s', (_, changes, message) => {
    expect(() => check(changes)).toThrow(message);
  });
});
