import { Amounts, asRule, asStored, BrokenLaw, copyOf, flawInJson, Refusal, waitingFor } from '../rules';
import type { Dice, Ruleset, StatisticsTally } from '../rules';
import { checkDefinition } from './check-definition';
import { botOf } from './default-bot';
import { DefinedRules, teamNamedBy } from './defined-rules';
import type { AnyDefinition, AnyTypes, DefinedTypes, Definition, Empty, TurnEvent } from './definition';
import { LegalMoves } from './legal-moves';
import { everyOutcome } from './odds';
import { rehearse } from './rehearse';
import { contentOf, schemasOf } from './schemas';
import { reading } from './state-watch';
import { describeTurns, TURN_EVENTS } from './turn-events';

type State = AnyTypes['state'];
type Command = AnyTypes['command'];

/** Enough to take a win that is in sight. */
const QUICK_PLAYOUTS = 4;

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
  const { id, rulesVersion = 1, scenarios, events, concede, show, count, examine = examineTeam } = definition;
  const schemas = schemasOf(definition);
  const moves = new LegalMoves(definition, schemas);
  const rules = new DefinedRules(definition, moves);

  const imagine = (state: State, content: AnyTypes['content'], move: Command, dice: Dice): unknown =>
    rehearse<AnyTypes>(ruleset, { state, content, dice }, (resolution) => rules.perform(resolution, move));

  const ruleset: Ruleset<AnyTypes> = {
    id,
    rulesVersion,
    schemas,
    ...contentOf(definition),
    scenarios,
    stateFormat: [
      definition.state,
      ...Object.values(events).map(({ evolve }) => evolve),
      ...(show ? [show] : []),
    ].join(),
    prepare: (request, content) => rules.prepare(request, content),
    initialState: (setup) => rules.initialState(setup),
    start: (resolution, setup) => rules.start(resolution, setup),
    decide: (resolution, command) => rules.decide(resolution, command),
    evolve: (state, event) => rules.evolve(state, event),
    ...(show && { show: (event, audience, state) => rules.show(event, audience, state) }),
    actions(state, content, only) {
      const awaited = waitingFor(state).filter((teamId) => teamId === (only ?? teamId));
      const conceding =
        state.status === 'active' && concede !== false ? state.teams.filter(({ isOut }) => !isOut) : [];
      const concessions = conceding.map(({ id: teamId }) => ({ type: 'concede', teamId }));
      return {
        actions: [
          ...reading(id, 'actions, or a check,', state, () =>
            awaited.flatMap((teamId) => moves.all(state, content, teamId)),
          ),
          ...concessions,
        ],
      };
    },
    bot: botOf(definition, moves, imagine),
    quickBot: botOf(definition, moves, imagine, QUICK_PLAYOUTS),
    teamOf: (state, command) => state.teams.find((team) => team.id === teamNamedBy(state, command))?.id,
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
    ...(count && {
      count(counter, event, state) {
        if (!TURN_EVENTS.includes(event.type)) {
          reading(id, 'count', state, () => count(counter, asStored(event), state));
        }
      },
    }),
    odds(state, content, command) {
      if (state.closed) return new Refusal('battle-ended', 'the battle has ended');
      try {
        return everyOutcome((dice) => {
          let refusal: Refusal | undefined;
          const caused = rehearse<AnyTypes>(
            ruleset,
            { state: copyOf(state), content, dice },
            (resolution) => {
              refusal = rules.decide(resolution, command);
            },
          );
          return refusal ?? caused;
        });
      } catch (error) {
        // `decide` is written for the whole state, and a seat's may lack what it reaches for.
        if (!show || !(error instanceof BrokenLaw)) throw error;
        return new Refusal('no-odds', `what this ${command.type} does depends on what is hidden`);
      }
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
