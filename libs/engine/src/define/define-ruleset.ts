import { Amounts, asRule, asStored, BrokenLaw, copyOf, flawInJson, Refusal } from '../rules';
import type { Dice, Ruleset, StatisticsTally } from '../rules';
import { checkDefinition } from './check-definition';
import { DefinedRules } from './defined-rules';
import type { AnyDefinition, AnyTypes, DefinedTypes, Definition, Empty, TurnEvent } from './definition';
import { LegalMoves } from './legal-moves';
import { everyOutcome } from './odds';
import { rehearse } from './rehearse';
import { contentOf, schemasOf } from './schemas';
import { DEFAULT_PLAYOUTS, hurry, search } from './search';
import { reading } from './state-watch';
import { describeTurns, TURN_EVENTS } from './turns';

type State = AnyTypes['state'];
type Command = AnyTypes['command'];

/** Enough to take a win that is in sight. */
const QUICK_PLAYOUTS = 4;
/** After this many commands of one turn, the default bot wants only to end it. */
const PATIENCE = 30;

/** Makes a whole ruleset from a game's state, events, commands and legal actions. All else has a default. */
export function defineRuleset<
  Id extends string,
  Events,
  Commands,
  // The compiler checks named functions before it has read `state`, and any of them takes a `never`.
  Own extends object = never,
  Setup = Empty,
  TeamSetup = Empty,
  Kinds = Empty,
>(
  definition: Definition<Id, Own, Events, Commands, Setup, TeamSetup, Kinds>,
): Ruleset<DefinedTypes<Id, Own, Events, Commands, Setup, TeamSetup, Kinds>> {
  checkDefinition(definition);
  // Within, the game's own types are unknown. Its schemas hold it to them as it runs.
  return rulesetOf(definition as unknown as AnyDefinition) as never;
}

function rulesetOf(definition: AnyDefinition): Ruleset<AnyTypes> {
  const { id, rulesVersion = 1, scenarios, events, concede, examine = examineTeam } = definition;
  const schemas = schemasOf(definition);
  const moves = new LegalMoves(definition, schemas);
  const rules = new DefinedRules(definition, moves);

  const botWith =
    (mostPlayouts: number): Ruleset<AnyTypes>['bot'] =>
    (live, content, random, played = 0) => {
      const { bot = { playouts: DEFAULT_PLAYOUTS } } = definition;
      // A bot decides nothing that is stored, so it may do as it likes with a copy.
      const state = copyOf(live);
      if (typeof bot === 'function') {
        const situation = {
          state,
          content,
          teamId: state.activeTeamId ?? '',
          actions: moves.all(state, content),
          random,
        };
        return moves.commandOf(
          'bot',
          asRule(id, 'bot', () => bot(situation)),
          live,
        );
      }
      const game = {
        moves: (imagined: State) => moves.all(imagined, content),
        randomMove: (imagined: State, dice: Dice) => moves.random(imagined, content, dice),
        play: (imagined: State, move: Command, dice: Dice) =>
          rehearse<AnyTypes>(ruleset, { state: imagined, content, dice }, (resolution) =>
            rules.perform(resolution, move),
          ),
      };
      const hurried = played >= PATIENCE ? hurry(game, state, random) : undefined;
      return hurried ?? search(game, state, Math.min(bot.playouts, mostPlayouts), random);
    };

  const ruleset: Ruleset<AnyTypes> = {
    id,
    rulesVersion,
    schemas,
    ...contentOf(definition),
    scenarios,
    stateFormat: [definition.state, ...Object.values(events).map(({ evolve }) => evolve)].join(),
    prepare: (request, content) => rules.prepare(request, content),
    initialState: (setup) => rules.initialState(setup),
    start: (resolution, setup) => rules.start(resolution, setup),
    decide: (resolution, command) => rules.decide(resolution, command),
    evolve: (state, event) => rules.evolve(state, event),
    actions(state, content) {
      const conceding =
        state.status === 'active' && concede !== false ? state.teams.filter(({ isOut }) => !isOut) : [];
      const concessions = conceding.map(({ id: teamId }) => ({ type: 'concede', teamId }));
      return {
        actions: [
          ...reading(id, 'actions, or a check,', state, () => moves.all(state, content)),
          ...concessions,
        ],
      };
    },
    bot: botWith(Infinity),
    quickBot: botWith(QUICK_PLAYOUTS),
    teamOf: (state, { teamId }) => state.teams.find((team) => team.id === (teamId ?? state.activeTeamId))?.id,
    describe(state, content, event) {
      const describe = events[event.type]?.describe;
      if (!describe) return describePlainly(event);
      return reading(id, `the describe of ${event.type}`, state, () =>
        describe(asStored(event.data), state, content),
      );
    },
    actorOf({ data }) {
      const { actorId, teamId }: Record<string, unknown> = data;
      return [actorId, teamId].find((value) => typeof value === 'string');
    },
    examine: (state, content, examinedId) => examine(copyOf(state), examinedId, content),
    statistics: () => tallyOf(definition),
    odds(state, content, command) {
      if (state.closed) return new Refusal('battle-ended', 'the battle has ended');
      return everyOutcome((dice) => {
        let refusal: Refusal | undefined;
        const caused = rehearse<AnyTypes>(ruleset, { state: copyOf(state), content, dice }, (resolution) => {
          refusal = rules.decide(resolution, command);
        });
        return refusal ?? caused;
      });
    },
  };
  return ruleset;
}

function examineTeam({ teams }: State, teamId: string): object | undefined {
  return teams.find(({ id }) => id === teamId);
}

function describePlainly(event: AnyTypes['event']): string {
  if (TURN_EVENTS.includes(event.type)) return describeTurns(event as TurnEvent);
  const parts = Object.entries(asStored(event.data)).map(
    ([name, value]) => `${name} ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return `${event.type}${parts.length > 0 ? ': ' : ''}${parts.join(', ')}.`;
}

function tallyOf({ id, statistics }: AnyDefinition): StatisticsTally<State, AnyTypes['event']> {
  const events = new Amounts();
  return {
    record: ({ type }) => events.add(type),
    report(state) {
      const own = asRule(id, 'statistics', () => statistics?.(copyOf(state))) ?? {};
      const flaw = flawInJson(own, 'totals');
      if (flaw !== undefined) throw new BrokenLaw(id, 'plain JSON only', `statistics put ${flaw}`);
      return { combatants: [], totals: { events: events.report(), ...own } };
    },
  };
}
