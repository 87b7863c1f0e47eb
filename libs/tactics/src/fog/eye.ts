import { SPECTATORS } from '@skald/engine/rules';
import type { Audience, Shown } from '@skald/engine/rules';
import type { EventData } from '../battle/events';
import { findCombatant, sideOfTeam } from '../battle/roster';
import { NOBODY } from '../battle/state';
import type { Combatant, TacticsState, Zone } from '../battle/state';
import type { Origin } from '../damage/events';
import type { TacticsSetup } from '../setup/setup';
import { isOwn, isUnseenBy } from './sight';

/** Fields to lay over an event's data, or nothing. */
type Change<Data> = Partial<Data> | false | undefined;

export function changed<Data extends object>(data: Data, ...changes: Change<NoInfer<Data>>[]): Shown {
  return changes.some(Boolean) ? (Object.assign({}, data, ...changes) as Data) : 'whole';
}

type Caused = Origin & { readonly actorId: string };

/** One audience, looking at the whole state. */
export class Eye {
  constructor(
    private readonly state: TacticsState,
    private readonly audience: Audience,
  ) {}

  /** `NOBODY` has nothing to hide. */
  sees(id: string): boolean {
    const one = findCombatant(this.state, id);
    return !one || !isUnseenBy(this.state, this.audience, one);
  }

  owns(id: string): boolean {
    const one = findCombatant(this.state, id);
    return one !== undefined && isOwn(this.state, this.audience, one);
  }

  /** The team if it is of the audience's side, and else `NOBODY`. */
  ownTeam(teamId: string): string {
    const { state, audience } = this;
    return audience !== SPECTATORS && sideOfTeam(state, teamId) === sideOfTeam(state, audience)
      ? teamId
      : NOBODY;
  }

  /** An event about one combatant, which is seen only if that is. */
  of<Data extends object>(id: string, data: Data, ...changes: Change<NoInfer<Data>>[]): Shown {
    return this.sees(id) ? changed(data, ...changes) : 'concealed';
  }

  /** Leaves out a field that names someone unseen. */
  without<Field extends string>(
    data: Partial<Record<Field, string | undefined>>,
    field: Field,
  ): Change<Record<Field, undefined>> {
    return !this.sees(data[field] ?? NOBODY) && ({ [field]: undefined } as Record<Field, undefined>);
  }

  /** A zone or a status is seen for itself, whoever is behind it. */
  isDealerUnseen({ actorId, source }: Caused): boolean {
    return source !== 'zone' && source !== 'status' && !this.sees(actorId);
  }

  source(data: Caused): Change<Caused> {
    if (this.sees(data.actorId)) return false;
    return this.isDealerUnseen(data) ? { actorId: NOBODY, sourceId: undefined } : { actorId: NOBODY };
  }

  /** The dice would tell which ability it was. */
  dice(data: Caused & Pick<EventData<'Healed'>, 'dice'>): Change<Pick<EventData<'Healed'>, 'dice'>> {
    const { total } = data.dice;
    return this.isDealerUnseen(data) && { dice: { notation: String(total), rolls: [], total } };
  }

  caster({ casterId }: Pick<Zone, 'casterId'>): Change<Pick<Zone, 'casterId'>> {
    return !this.sees(casterId) && { casterId: NOBODY };
  }

  combatant(one: Combatant): Combatant {
    const statuses = one.statuses.map((status) =>
      this.sees(status.actorId) ? status : { ...status, actorId: NOBODY, teamId: NOBODY },
    );
    return { ...one, statuses };
  }

  zone(zone: Zone, marks: string): Zone {
    const cells = zone.cells.filter((_, index) => marks[index] === '1');
    const [center = { x: 0, y: 0 }] = cells;
    return { ...zone, ...this.caster(zone), cells, center, direction: 'e', radius: 0, isPartial: true };
  }

  /** The grid, the teams and the objectives are public. Other sides' members and the hazards have to be found. */
  setup({ zones, ...setup }: TacticsSetup): TacticsSetup {
    const teams = setup.teams.map((team) => (this.ownTeam(team.id) ? team : { ...team, members: [] }));
    return { ...setup, teams };
  }
}
