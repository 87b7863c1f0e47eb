import type { TacticsRefusal } from '../battle/refusals';
import type { TacticsContent } from '../content/content';
import { withoutUndefined } from '../content/references';
import { refuseSolid } from '../movement/destination';
import type { EnteredSetup } from './characters';
import { checkEncounter } from './encounter';
import { isReinforcement, prepareMember, stemOf } from './members';
import { numberedId } from './new-combatant';
import { campOf, layGrid, Seating } from './placement';
import { accepted, refuse, refusing } from './refused';
import type { MemberRequest } from './request';
import type { TacticsSetup } from './setup';
import { checkFogSize, checkSize } from './size';

const DEFAULT_GRID = { width: 12, height: 12 };
const DEFAULT_MAX_ROUNDS = 100;

export function prepare(request: EnteredSetup, content: TacticsContent): TacticsSetup | TacticsRefusal {
  return refusing(() => {
    const setup = fillIn(request, content);
    checkSize(setup, content);
    if (setup.fogOfWar) checkFogSize(setup);
    checkEncounter(setup);
    return setup;
  });
}

function fillIn(request: EnteredSetup, content: TacticsContent): TacticsSetup {
  const requested = request.teams.flatMap(({ members }) => members);
  const teamIds = distinct(
    request.teams.flatMap(({ id }) => id ?? []),
    'the team id',
  );
  const memberIds = distinct(
    requested.flatMap(({ id }) => id ?? []),
    'the member id',
  );
  distinct(
    requested.flatMap((member) => ('characterId' in member ? member.characterId : [])),
    'the character',
  );

  const grid = layGrid(request.grid ?? DEFAULT_GRID);
  const seating = new Seating(grid);
  for (const member of requested) {
    if (!member.position) continue;
    // A reinforcement's cell may well be free by then, and if not it takes the nearest.
    if (isReinforcement(member)) accepted(refuseSolid(grid, member.position));
    else seating.take(member.position);
  }

  const sheets = new Map(request.sheets);
  const teams = request.teams.map(({ id, controller = 'client', side, members }, teamIndex) => {
    const camp = members.find(({ position }) => position)?.position ?? campOf(grid, teamIndex);
    return {
      id: id ?? claimId(teamIds, 'team'),
      controller,
      ...(side !== undefined && { side }),
      members: members.map((member) =>
        prepareMember(content, sheets, member, {
          id: member.id ?? assignId(memberIds, member),
          position: { ...(member.position ?? seating.takeNear(camp)) },
        }),
      ),
    };
  });
  return withoutUndefined({
    grid,
    maxRounds: request.maxRounds ?? DEFAULT_MAX_ROUNDS,
    teams,
    zones: request.zones?.map((hazard) =>
      withoutUndefined({
        ...hazard,
        zoneId: accepted(content.zones.lookUp(hazard.zoneId, 'unknown-zone')).zoneId,
      }),
    ),
    objectives: request.objectives?.map(withoutUndefined),
    fogOfWar: request.fogOfWar || undefined,
  });
}

function distinct(ids: readonly string[], noun: string): Set<string> {
  const seen = new Set<string>();
  for (const id of ids) {
    if (seen.has(id)) refuse('duplicate-id', `${noun} "${id}" is given twice`);
    seen.add(id);
  }
  return seen;
}

function assignId(taken: Set<string>, member: MemberRequest): string {
  if (!('characterId' in member) || taken.has(member.characterId)) return claimId(taken, stemOf(member));
  taken.add(member.characterId);
  return member.characterId;
}

function claimId(taken: Set<string>, stem: string): string {
  const id = numberedId(stem, (candidate) => taken.has(candidate));
  taken.add(id);
  return id;
}
