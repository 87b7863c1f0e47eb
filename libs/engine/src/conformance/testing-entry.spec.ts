import { z } from '../entries/rules';
import { checkConformance, given } from '../entries/testing';
import { cardsThat, cardsWith } from '../testing/cards';

const cards = cardsWith();

describe('checkConformance', () => {
  it('passes a sound game, and gives the clock back', () => {
    const [{ now }, { random }] = [Date, Math];
    checkConformance(cards);
    expect([Date.now, Math.random]).toEqual([now, random]);
  });

  const scoring = (points: (state) => number) =>
    cardsThat(({ state, emit, teamId, end }) => (emit('Scored', { teamId, points: points(state) }), end()));

  it.each([
    ['Math.random', scoring(() => Math.floor(Math.random() / 2))],
    ['the clock', scoring(() => Math.sign(Date.now()))],
    ['the clock', scoring(() => new Date().getFullYear())],
    ['the clock', scoring(() => Math.sign(performance.now()))],
    ['crypto.randomUUID', scoring(() => crypto.randomUUID().length)],
    [
      'the clock',
      scoring(() => {
        try {
          return Date.now();
        } catch {
          return NaN;
        }
      }),
    ],
    ['Math.random', cardsWith({ show: () => (Math.random() < 2 ? 'whole' : 'concealed') })],
  ])('says that rules must be deterministic when one uses %s', (source, game) => {
    expect(() => checkConformance(game)).toThrow(
      `cards does not conform, in fight 1 of cards, rules version 1: rules must be deterministic, but one used ${source},`,
    );
  });

  let outside = 0;
  it.each([
    ['only evolve changes the state', scoring((state) => (state.goal += 1))],
    ['a variable outside the state', scoring(() => outside++)],
    [
      'the bot has not ended its turn',
      cardsWith({
        commands: {
          dawdle: { body: {}, decide: ({ emit, teamId }) => emit('Scored', { teamId, points: 0 }) },
          stop: { body: {}, decide: ({ end }) => end() },
        },
        actions: () => [{ type: 'dawdle' }, { type: 'stop' }],
        bot: ({ actions }) => actions[0],
      }),
    ],
  ])('catches %s', (message, game) => {
    expect(() => checkConformance(game)).toThrow(
      new RegExp(`^cards does not conform, in fight 1 of cards.*${message}`),
    );
  });

  it('plays every version of a plugin', () => {
    const versions = [scoring(() => Math.random()), cardsWith({ rulesVersion: 2 })];
    expect(() => checkConformance({ versions })).toThrow('rules version 1');
    checkConformance({ versions }, { rulesVersion: 2, fights: 1 });
    expect(() => checkConformance({ versions }, { rulesVersion: 3 })).toThrow('no rulesVersion 3');
  });

  it('plays an old version without the fields that a later one added', () => {
    const second = cardsWith({
      rulesVersion: 2,
      setup: { goal: z.int().default(10), wild: z.boolean().default(false) },
      content: {
        cards: {
          fields: { worth: z.int(), suit: z.string() },
          entries: [{ id: 'ace', worth: 1, suit: 'cups' }],
        },
      },
    });
    expect(() => checkConformance({ versions: [cards, second] }, { fights: 1 })).not.toThrow();
  });
});

describe('given, when, then', () => {
  const scene = given(cards);
  const rolled = () => scene.when({ type: 'roll' }, { d2: [1, 2] });

  it('leaves a scene as it was, and scripts the start', () => {
    rolled().then({ type: 'Scored', data: { points: 3 } });
    rolled().thenState({ scores: { 'team-1': 3 } });
    expect(
      scene.when({ type: 'roll' }, { d2: [2], others: 'seeded' }).state.scores['team-1'],
    ).toBeGreaterThan(2);
    expect(given(cards, { dice: { d3: [1], d2: [2] } }).state.deck).toEqual(['card-3', 'card-2', 'card-1']);
  });

  it.each<[() => unknown, string | RegExp]>([
    [
      () => rolled().then({ type: 'Scored', data: { points: 4 } }),
      'events[0].data.points is 3, and should be 4',
    ],
    [() => rolled().then({ type: 'Drew' }), 'events[0] is absent'],
    [() => rolled().then({ type: 'Scored' }, { type: 'Scored' }), 'events[1] is absent'],
    [() => rolled().thenState({ deck: [] }), 'state.deck'],
    [() => rolled().thenRefused('no-cards'), 'was accepted'],
    [
      () => scene.when({ type: 'roll', sides: 3 }).then({ type: 'Scored' }),
      'was refused with illegal-command',
    ],
    [() => scene.when({ type: 'roll', sides: 3 }).when({ type: 'draw' }), 'was refused'],
    [() => scene.when({ type: 'roll' }, { d2: [1] }), /^The rules rolled a d2 that the test did not script/],
    [() => rolled().then(), 'at least one event'],
    [() => given(cards, { state: { scores: { red: 1 } } }), 'state.scores has no team "red"'],
    [() => scene.when({ type: 'roll' }, { d2: [1, 1, 1] }), 'left over'],
  ])('fails when it should (%#)', (step, message) => {
    expect(step).toThrow(message);
  });

  it('does not hang a test that awaits it', () =>
    expect(Promise.resolve(rolled())).rejects.toThrow('not a promise'));
});
