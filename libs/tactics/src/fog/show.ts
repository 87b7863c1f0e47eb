import { SPECTATORS, unknownEvent } from '@skald/engine/rules';
import type { Audience, Shown, StartingEvent } from '@skald/engine/rules';
import type { EventData, TacticsEvent } from '../battle/events';
import { findCombatant, sideOfTeam } from '../battle/roster';
import { NOBODY } from '../battle/state';
import type { Combatant, TacticsState, Zone } from '../battle/state';
import type { Origin } from '../damage/events';
import type { TacticsSetup } from '../setup/setup';
import { isOwn, isUnseenBy } from './sight';

/** What fog of war lets an audience see of an event. A field that a schema requires is emptied rather than left out. */
export function show(
  event: TacticsEvent | StartingEvent<TacticsSetup>,
  audience: Audience,
  state: TacticsState,
): Shown {
  const eye = new Eye(state, audience);
  const { type, data } = event;
  switch (type) {
    case 'BattleStarted':
      return { setup: eye.setup(data.setup) };
    case 'RoundStarted':
    case 'TurnStarted':
    case 'TeamConceded':
    case 'ObjectiveMet':
    case 'ObjectiveFailed':
    case 'CommandCutShort':
      return 'whole';

    case 'CombatantSpawned':
      return wholeIf(eye.owns(data.combatant.id));
    case 'CombatantListed':
      return wholeIf(!eye.owns(data.combatantId));
    case 'CombatantSighted':
      return data.by?.includes(audience) ? { combatant: eye.combatant(data.combatant) } : 'concealed';
    case 'CombatantLost':
      return data.by?.includes(audience) ? { combatantId: data.combatantId } : 'concealed';
    case 'ZoneSighted': {
      const marks = marksOf(data.sights, audience);
      return marks === undefined ? 'concealed' : { zone: eye.zone(data.zone, marks) };
    }

    case 'CombatantDefended':
    case 'ChanceRolled':
    case 'ComboCompleted':
      return wholeIf(eye.sees(data.actorId));
    case 'CombatantFled':
    case 'CombatantTransformed':
      return wholeIf(eye.sees(data.combatantId));
    case 'StatusRemoved':
    case 'AuraExited':
      return wholeIf(eye.sees(data.targetId));
    case 'CombatantMoved':
      return eye.of(data.actorId, data, eye.without(data, 'byId'));
    case 'CombatantCollided':
      return eye.of(data.combatantId, data, eye.without(data, 'obstacleId'));
    case 'CombatantDefeated':
      return eye.of(
        data.combatantId,
        data,
        !eye.sees(data.actorId) && {
          actorId: NOBODY,
          creditedTeamId: data.creditedTeamId && eye.ownTeam(data.creditedTeamId),
        },
      );
    case 'TurnEnded':
      return eye.of(
        data.actorId,
        data,
        !eye.owns(data.actorId) && data.cooldowns && { cooldowns: undefined },
      );
    case 'AttackRolled':
      // Its target's side always sees the attacker. A third side has to see both.
      return wholeIf(eye.sees(data.actorId) && eye.sees(data.targetId));
    case 'AbilityUsed':
      return eye.of(data.actorId, data, eye.without(data, 'targetId'), !eye.owns(data.actorId) && UNPRICED);
    case 'ItemUsed':
      return eye.of(
        data.actorId,
        data,
        !eye.sees(data.targetId) && { targetId: NOBODY },
        !eye.owns(data.actorId) && { characterId: undefined },
      );
    case 'TriggerFired':
      return eye.of(
        data.actorId,
        data,
        eye.without(data, 'targetId'),
        !eye.owns(data.actorId) && { used: undefined },
      );

    case 'DamageDealt':
      return eye.of(
        data.targetId,
        data,
        eye.source(data),
        eye.dice(data),
        eye.isDealerUnseen(data) && { factors: undefined, extraDamage: undefined },
      );
    case 'Healed':
    case 'ShieldGained':
      return eye.of(data.targetId, data, eye.source(data), eye.dice(data));
    case 'StatusApplied':
      return eye.of(data.targetId, data, eye.source(data), !eye.sees(data.actorId) && { teamId: NOBODY });
    case 'StatusResisted':
    case 'SavingThrowRolled':
    case 'CombatantRevived':
      return eye.of(data.targetId, data, eye.source(data));

    case 'ResourceRegained':
    case 'CooldownReset':
    case 'RechargeRolled':
    case 'ComboAged':
    case 'ComboFailed':
      return wholeIf(eye.owns(data.actorId));
    case 'ResourceChanged':
    case 'AbilityReadied':
      return eye.owns(data.targetId) ? eye.of(data.targetId, data, eye.source(data)) : 'concealed';
    case 'ComboStarted':
    case 'ComboProgressed': {
      const hitIds = data.hitIds.filter((id) => eye.sees(id));
      return eye.owns(data.actorId)
        ? changed(data, hitIds.length < data.hitIds.length && { hitIds })
        : 'concealed';
    }

    case 'ZoneCreated':
      return wholeIf(isOwn(state, audience, data));
    case 'ZoneEntered':
    case 'ZoneExited':
    case 'ZoneTicked':
    case 'SaveRolled':
      return eye.of(data.targetId, data, eye.caster(data));
    case 'ZoneAged':
      return eye.seesZone(data) ? changed(data, eye.caster(data)) : 'concealed';
    case 'ZoneExpired':
      return eye.sawZone(data) ? changed(data, eye.caster(data), { by: undefined }) : 'concealed';

    case 'LootDropped':
      return eye.ownTeam(data.teamId)
        ? changed(data, !eye.sees(data.combatantId) && { combatantId: NOBODY })
        : 'concealed';
    case 'LootCollected':
    case 'ExperienceAwarded':
      return wholeIf(eye.owns(data.combatantId));
    case 'LootAbandoned':
      return wholeIf(eye.ownTeam(data.teamId) !== NOBODY);
    case 'NothingDropped':
      // It does not say whose loot that would have been.
      return 'concealed';
    default:
      return unknownEvent(event);
  }
}

/** Fields to lay over an event's data, or nothing. */
type Change<Data> = Partial<Data> | false | undefined;

const UNPRICED = { cost: undefined, cooldown: 0, usesLeft: undefined, recharge: undefined };

function wholeIf(isShown: boolean): Shown {
  return isShown ? 'whole' : 'concealed';
}

function changed<Data extends object>(data: Data, ...changes: Change<NoInfer<Data>>[]): Shown {
  return changes.some(Boolean) ? (Object.assign({}, data, ...changes) as Data) : 'whole';
}

function marksOf(sights: Zone['sights'], audience: Audience): string | undefined {
  return sights && Object.hasOwn(sights, audience) ? sights[audience] : undefined;
}

type Caused = Origin & { readonly actorId: string };
type OfZone = Pick<EventData<'ZoneAged'>, 'zoneInstanceId' | 'casterId'>;

/** One audience, looking at the whole state. */
class Eye {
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

  seesZone({ zoneInstanceId, casterId }: OfZone): boolean {
    const zone = this.state.zones.find(({ id }) => id === zoneInstanceId);
    return this.owns(casterId) || (marksOf(zone?.sights, this.audience)?.includes('1') ?? false);
  }

  /** For one that has just left the state. */
  sawZone({ casterId, by }: EventData<'ZoneExpired'>): boolean {
    return this.owns(casterId) || (by?.includes(this.audience) ?? false);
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
