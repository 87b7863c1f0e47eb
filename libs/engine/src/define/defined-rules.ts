import { z } from 'zod';
import { firstDifference } from '../log/first-difference';
import { notYourTurn } from '../play/admission';
import type { EndingEvent, Resolution, Shown } from '../rules';
import { extended } from '../rules/extended';
import { asRule, BrokenLaw } from '../rules/laws';
import { openingState, waitingFor } from '../rules/lifecycle';
import { asStored, copyOf, flawInJson } from '../rules/plain-json';
import { Refusal } from '../rules/refusal';
import { checkShape, formatPath, summariseProblems } from '../rules/shape';
import { suggestName } from '../rules/text';
import { changeState } from './change-state';
import type { AnyDefinition, AnyPlay, AnyTypes, TurnEvent } from './definition';
import { Imprint } from './imprint';
import { bodyOf, verdictOf } from './legal-moves';
import type { LegalMoves } from './legal-moves';
import { reading, StateWatch } from './state-watch';
import { evolveTurns, TURN_EVENTS } from './turn-events';
import { Turns } from './turns';

type State = AnyTypes['state'];
type Command = AnyTypes['command'];
type Rule = (play: AnyPlay) => unknown;

/** The fields of a state that Skald keeps itself. */
function skaldsPartOf(state: Partial<State>): object {
  const { status, closed, round, turn, activeTeamId, winner, teams, waitingFor } = state;
  return { status, closed, round, turn, activeTeamId, winner, teams, waitingFor };
}

const SKALDS_FIELDS = Object.keys(skaldsPartOf({}));

/** A command that names no team is for the one that owes a decision, if only one does. */
export function teamNamedBy(state: State, { teamId }: Command): string | undefined {
  const awaited = waitingFor(state);
  return teamId ?? (awaited.length > 1 ? undefined : (awaited[0] ?? ''));
}

/** Plays a definition: the way from a command to its `decide`, and from `emit` to `evolve`. */
export class DefinedRules {
  private readonly events;

  constructor(
    private readonly definition: AnyDefinition,
    private readonly moves: LegalMoves,
  ) {
    const events = Object.entries(definition.events);
    this.events = new Map(
      events.map(([type, event]) => [type, { ...event, schema: z.strictObject(event.data) }]),
    );
  }

  prepare(request: AnyTypes['setupRequest'], content: AnyTypes['content']): AnyTypes['setup'] | Refusal {
    const { id, checkSetup } = this.definition;
    const setup = request as AnyTypes['setup'];
    return asRule(id, 'checkSetup', () => verdictOf(checkSetup?.(asStored(setup), content))) ?? setup;
  }

  initialState(setup: AnyTypes['setup']): State {
    return asRule(this.definition.id, 'state', () => {
      const own = this.definition.state(asStored(setup));
      const taken = SKALDS_FIELDS.find((field) => field in own);
      if (taken !== undefined) {
        throw new TypeError(`Skald keeps state.${taken} itself; give yours another name`);
      }
      this.requireJson('state', own, 'state');
      const teams = setup.teams.map(({ id, controller }) => ({ id, controller, isOut: false }));
      // A copy, since the definition may hand every battle the same constant.
      return Object.assign(copyOf(own), openingState(), { teams });
    });
  }

  start(resolution: Resolution<AnyTypes>, setup: AnyTypes['setup']): void {
    this.play(resolution, 'start', setup.teams[0]?.id ?? '', (play) =>
      this.definition.start?.(play, asStored(setup)),
    );
  }

  decide(resolution: Resolution<AnyTypes>, sent: Command): Refusal | undefined {
    const { content, known: state = resolution.state } = resolution;
    const teamId = teamNamedBy(state, sent);
    if (teamId === undefined) {
      return new Refusal(
        'team-required',
        `the battle waits for ${waitingFor(state).join(' and ')}, so give a teamId`,
      );
    }
    const team = state.teams.find(({ id }) => id === teamId);
    if (!team) {
      const hint = suggestName(
        teamId,
        state.teams.map(({ id }) => id),
      );
      return new Refusal('unknown-team', `there is no team "${teamId}"${hint}`);
    }
    if (team.isOut) return new Refusal('illegal-command', `${teamId} is out`);
    if (sent.type === 'concede') return this.concede(resolution, teamId);
    if (!waitingFor(state).includes(teamId)) return notYourTurn(state);

    const command = extended(sent, { teamId });
    const watch = this.watchOf(resolution, state);
    const refusal = this.moves.refusalOf(state, content, command);
    watch?.check(`the check of ${command.type}, or actions,`);
    return refusal ?? this.perform(resolution, command, state === resolution.state ? watch : undefined);
  }

  /** Plays a move that is known to be legal. */
  perform(resolution: Resolution<AnyTypes>, move: Command, watch?: StateWatch): Refusal | undefined {
    const rule: Rule = (play) => this.definition.commands[move.type]?.decide(play, bodyOf(move));
    return this.play(resolution, move.type, move.teamId ?? '', rule, watch);
  }

  evolve(state: State, event: AnyTypes['event'] | EndingEvent): void {
    const { type } = event;
    const own = this.events.get(type);
    if (own) {
      const { evolve } = own;
      // Its own copy, so that it is given the same whether the event is new or from the log.
      if (evolve) this.change(state, `the evolve of ${type}`, () => evolve(state, asStored(event.data)));
    } else if (TURN_EVENTS.includes(type)) evolveTurns(state, event as TurnEvent);
    else if (type !== 'BattleEnded' && type !== 'BattleClosed') {
      throw new Error(`Unknown event type ${JSON.stringify(type)}`);
    }
  }

  show(...[event, audience, state]: Parameters<NonNullable<AnyDefinition['show']>>): Shown {
    const { id, show } = this.definition;
    if (!show || TURN_EVENTS.includes(event.type)) return 'whole';
    // The rule gets a copy, so that it may take a field out of the data and return the rest.
    const shown = reading(id, 'show', state, () => show(asStored(event), audience, state));
    const isPart = typeof shown === 'object' && !Array.isArray(shown) && event.type !== 'BattleStarted';
    return isPart ? this.dataOf(event.type, shown) : shown;
  }

  private change(state: State, rule: string, evolve: () => unknown): void {
    const { id } = this.definition;
    changeState(id, rule, state, () =>
      asRule(id, rule, () => {
        const before = new Imprint(skaldsPartOf(state));
        const result = evolve();
        const isNewState = result !== state && result instanceof Object && 'activeTeamId' in result;
        if (isNewState) throw new TypeError('it must change the state in place, not return another');
        const written = before.changeIn(skaldsPartOf(state));
        if (!written) return result;
        const [field = 'teams'] = written;
        throw new TypeError(`Skald keeps state.${field} itself; decide has waitFor, eliminate and end`);
      }),
    );
  }

  private concede(resolution: Resolution<AnyTypes>, teamId: string): Refusal | undefined {
    const { id, concede } = this.definition;
    if (concede === false) return new Refusal('illegal-command', `${id} cannot be conceded`);
    resolution.emit({ type: 'TeamConceded', data: { teamId } });
    return this.play(resolution, 'concede', teamId, (play) => concede?.(play));
  }

  private play(
    resolution: Resolution<AnyTypes>,
    name: string,
    actorId: string,
    rule: Rule,
    watch = this.watchOf(resolution, resolution.state),
  ): Refusal | undefined {
    const { id, startTurn, allDecided } = this.definition;
    const { state, content, dice } = resolution;
    const record: typeof resolution.emit = (event) => {
      watch?.check(name);
      resolution.emit(event);
      watch?.accept();
    };
    const emit: AnyPlay['emit'] = (type, data) => record({ type, data: this.dataOf(type, data) });
    const turns = new Turns(state, record, {
      startTurn: (teamId) => startTurn && asRule(id, 'startTurn', () => startTurn(playOf(teamId))),
      allDecided: () =>
        allDecided && asRule(id, 'allDecided', () => allDecided(playOf(state.activeTeamId ?? actorId))),
    });
    const { waitFor, ask, eliminate, end } = turns;
    const playOf = (teamId: string): AnyPlay => ({
      state,
      content,
      teamId,
      dice,
      emit,
      waitFor,
      ask,
      done: () => turns.done(teamId),
      eliminate,
      end,
    });

    const outcome = asRule(id, name, () => rule(playOf(actorId)));
    turns.settle(name === 'concede' ? 'conceded' : undefined);
    watch?.check(name);
    return outcome instanceof Refusal ? outcome : undefined;
  }

  private watchOf({ isRehearsal }: Resolution<AnyTypes>, state: State): StateWatch | undefined {
    return isRehearsal ? undefined : new StateWatch(this.definition.id, state);
  }

  /** A copy, so that a later change to the state cannot reach into an event that was made from a part of it. */
  private dataOf(type: string, written: object = {}): Record<string, unknown> {
    const undeclared = (particulars: string): BrokenLaw =>
      new BrokenLaw(this.definition.id, 'no event but those declared', particulars);
    const schema = this.events.get(type)?.schema;
    if (!schema) throw undeclared(`${type} is not in events${suggestName(type, this.events.keys())}`);
    this.requireJson(type, written, 'data');
    const shape = checkShape(schema, written);
    if (!shape.ok) throw undeclared(`in ${type}, ${summariseProblems(shape.problems)}`);
    // An inner `z.object` drops the fields that it does not know.
    const changed = firstDifference(shape.value, written, { mayHaveMore: true });
    if (changed && changed.recorded === undefined) {
      throw undeclared(`in ${type}, ${formatPath(changed.path)} is not a known field`);
    }
    return copyOf(shape.value);
  }

  private requireJson(source: string, value: object, name: string): void {
    const flaw = flawInJson(value, name);
    if (flaw !== undefined) {
      throw new BrokenLaw(this.definition.id, 'plain JSON only', `${source} put ${flaw}`);
    }
  }
}
