import { z } from 'zod';
import { checkConformance } from '../conformance/check-conformance';
import { verify } from '../local/exports';
import { startBattle } from '../local/local-battle';
import { simulate } from '../local/simulate';
import { advance, openBattle } from '../replay/battle';
import { deadlinesOf } from '../replay/deadlines';
import { defineRuleset } from './define-ruleset';

const said = { Said: { data: { word: z.string() }, evolve: (state, { word }) => state.words.push(word) } };
const common = { teams: ['a', 'b', 'c'], state: () => ({ words: [] as string[] }), events: said };

/** All vote at once, and the count ends the turn. */
const ballot = defineRuleset({
  ...common,
  id: 'ballot',
  start: ({ waitFor }) => waitFor(['c', 'b', 'a']),
  commands: {
    vote: { body: {}, decide: ({ emit, teamId, done }) => (emit('Said', { word: teamId }), done()) },
  },
  actions: () => [{ type: 'vote' }],
  allDecided: ({ state, emit, end }) => (emit('Said', { word: 'count' }), state.round === 3 && end()),
});

/** A boast asks the others for a reply, and the turn goes on. */
const boasts = defineRuleset({
  ...common,
  id: 'boasts',
  commands: {
    boast: {
      body: {},
      decide: ({ state, teamId, ask }) => ask(state.teams.map(({ id }) => id).filter((id) => id !== teamId)),
    },
    reply: { body: {}, decide: ({ done }) => done() },
    pass: { body: {}, decide: ({ state, waitFor, end }) => (state.round === 2 ? end() : waitFor()) },
  },
  actions: ({ activeTeamId }, teamId) =>
    teamId === activeTeamId ? [{ type: 'boast' }, { type: 'pass' }] : [{ type: 'reply' }],
  allDecided: ({ emit, teamId }) => emit('Said', { word: `heard by ${teamId}` }),
  bot: { playouts: 10 },
});

const withBots = (...bots: string[]) => ({
  setup: { teams: common.teams.map((id) => ({ id, controller: bots.includes(id) ? 'bot' : 'client' })) },
});

describe('a shared turn', () => {
  it('waits for each team, in any order, and is followed by another', () => {
    const battle = startBattle(ballot);
    expect([battle.waitingFor, battle.state.activeTeamId]).toEqual([['a', 'b', 'c'], null]);
    battle.send({ type: 'vote', teamId: 'b' });
    expect([battle.waitingFor, battle.state.turn]).toEqual([['a', 'c'], 1]);
    expect(battle.send({ type: 'vote', teamId: 'b' })).toMatchObject({
      code: 'not-your-turn',
      detail: 'the battle waits for a and c',
    });
    expect(battle.send({ type: 'vote' })).toMatchObject({ code: 'team-required' });
    battle.send({ type: 'vote', teamId: 'c' });
    battle.send({ type: 'vote' });
    expect(battle.state).toMatchObject({
      words: ['b', 'c', 'a', 'count'],
      turn: 2,
      round: 2,
      waitingFor: ['a', 'b', 'c'],
    });
  });

  it('has the bot, and `auto`, play for one team alone', () => {
    const battle = startBattle(ballot, withBots('b'));
    expect(battle.waitingFor).toEqual(['a', 'c']);
    battle.send({ type: 'auto', teamId: 'c' });
    expect(battle.send({ type: 'auto', teamId: 'c' })).toMatchObject({ code: 'not-your-turn' });
    expect([battle.state.words, battle.waitingFor]).toEqual([['b', 'c'], ['a']]);
    while (!battle.state.closed) battle.send({ type: 'auto' });
    expect([battle.waitingFor, verify(ballot, battle.export()).ok]).toEqual([[], true]);
  });

  it('starts for no team that an earlier start has put out', () => {
    const startTurn = ({ teamId, emit, eliminate }) => (emit('Said', { word: teamId }), eliminate('b'));
    const game = defineRuleset({
      ...common,
      id: 'cull',
      start: ({ waitFor }) => waitFor(common.teams),
      startTurn,
      commands: { stop: { body: {}, decide: ({ end }) => end() } },
      actions: () => [],
    });
    expect(startBattle(game).state.words).toEqual(['a', 'c']);
  });

  it('is settled when the last team that it waits for concedes', () => {
    const battle = startBattle(ballot);
    for (const teamId of ['a', 'b']) battle.send({ type: 'vote', teamId });
    battle.send({ type: 'concede', teamId: 'c' });
    expect(battle.state).toMatchObject({ words: ['a', 'b', 'count'], waitingFor: ['a', 'b'] });
  });
});

describe('a reply', () => {
  it('is waited for within the turn, which then goes back to its owner', () => {
    const battle = startBattle(boasts);
    battle.send({ type: 'boast' });
    expect(battle.state).toMatchObject({ activeTeamId: 'a', turn: 1, waitingFor: ['b', 'c'] });
    expect(battle.send({ type: 'pass', teamId: 'a' })).toMatchObject({ code: 'not-your-turn' });
    for (const teamId of ['c', 'b']) battle.send({ type: 'reply', teamId });
    expect([battle.waitingFor, battle.state.turn, battle.state.words]).toEqual([['a'], 1, ['heard by a']]);
  });

  it("starts each team's clock when it is asked, and the owner's again when it is given", () => {
    let seconds = 0;
    const battle = startBattle(boasts, { now: () => new Date(1000 * seconds) });
    const deadlinesAfter = (at: number, command) => {
      seconds = at;
      battle.send(command);
      const [first, ...rest] = battle.events;
      const folded = Object.assign(openBattle(boasts, first), { turnTimeoutSeconds: 60 });
      for (const envelope of rest) advance(boasts, folded, envelope);
      return deadlinesOf(folded).map(({ teamId, deadline }) => `${teamId} ${deadline / 1000}`);
    };
    expect(deadlinesAfter(50, { type: 'boast' })).toEqual(['b 110', 'c 110']);
    expect(deadlinesAfter(70, { type: 'reply', teamId: 'b' })).toEqual(['c 110']);
    expect(deadlinesAfter(100, { type: 'reply', teamId: 'c' })).toEqual(['a 160']);
    expect(deadlinesAfter(101, { type: 'pass' })).toEqual(['b 161']);
  });

  it('may be asked of the owner, and in a shared turn drops nobody who has yet to decide', () => {
    const commands = {
      ask: { body: { of: z.string() }, check: () => undefined, decide: ({ ask }, { of }) => ask(of) },
      reply: { body: {}, decide: ({ done }) => done() },
    };
    const asking = (more = {}) =>
      startBattle(
        defineRuleset({ ...common, id: 'asking', commands, actions: () => [{ type: 'reply' }], ...more }),
      );
    const alone = asking();
    alone.send({ type: 'ask', of: 'a' });
    expect(alone.send({ type: 'reply' }).map(({ type }) => type)).toEqual(['TeamDecided', 'TurnResumed']);

    const shared = asking({ start: ({ waitFor }) => waitFor(['a', 'c']) });
    shared.send({ type: 'ask', teamId: 'a', of: 'b' });
    shared.send({ type: 'reply', teamId: 'b' });
    expect([shared.waitingFor, shared.state.turn]).toEqual([['a', 'c'], 1]);
  });

  it('that is asked for again is a new decision, which the bot that made the last does not go on to', () => {
    const again = defineRuleset({
      ...common,
      id: 'again',
      start: ({ waitFor }) => waitFor(['a']),
      commands: { reply: { body: {}, decide: ({ done }) => done() } },
      actions: () => [{ type: 'reply' }],
      allDecided: ({ ask }) => ask('a'),
    });
    expect(
      startBattle(again)
        .send({ type: 'auto' })
        .map(({ type }) => type),
    ).toEqual(['TeamDecided', 'TeamsAsked']);
  });

  it('is not asked for by bots for ever', () => {
    const endless = {
      ...boasts,
      bot: (state, _content, _random, _played, teamId) => ({
        type: teamId === state.activeTeamId ? 'boast' : 'reply',
        teamId,
      }),
    };
    expect(() => simulate(endless, { runs: 1 })).toThrow('has not ended after asking teams 10000 times');
  });
});

it('`done` in an ordinary turn is a fault that says what to call', () => {
  const game = defineRuleset({
    ...common,
    id: 'plain',
    commands: { stop: { body: {}, decide: ({ done }) => done() } },
    actions: () => [{ type: 'stop' }],
  });
  expect(() => startBattle(game).send({ type: 'stop' })).toThrow('waitFor ends any other');
});

it.each([ballot, boasts])('$id conforms', (game) => {
  expect(() => checkConformance(game)).not.toThrow();
});
