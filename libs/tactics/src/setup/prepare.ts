import type { TacticsRefusal } from '../battle/refusals';
import type { TacticsContent } from '../content/content';
import { newHero, withEquipment } from '../heroes/new-hero';
import { TACTICS_LIMITS } from '../limits';
import { DEFAULT_TIER } from '../monsters/definition';
import { newMonster, spawnableMonsters } from '../monsters/spawning';
import type { EnteredSetup } from './characters';
import { prepareMember } from './members';
import { numberedId } from './new-combatant';
import { layGrid, Seating } from './placement';
import { refuse, SetupRefused } from './refused';
import type { MemberRequest } from './request';
import type { Member, TacticsSetup } from './setup';

const DEFAULT_GRID = { width: 12, height: 12 };
const DEFAULT_MAX_ROUNDS = 100;

export function prepare(request: EnteredSetup, content: TacticsContent): TacticsSetup | TacticsRefusal {
  try {
    const setup = fillIn(request, content);
    checkSize(setup, content);
    return setup;
  } catch (error) {
    if (error instanceof SetupRefused) return error.refusal;
    throw error;
  }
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
  for (const { position } of requested) if (position) seating.take(position);

  const sheets = new Map(request.sheets);
  const teams = request.teams.map(({ id, controller = 'client', members }, teamIndex) => {
    const camp = members.find(({ position }) => position)?.position ?? seating.campOf(teamIndex);
    return {
      id: id ?? claimId(teamIds, 'team'),
      controller,
      members: members.map((member) =>
        prepareMember(content, sheets, member, {
          id: member.id ?? assignId(memberIds, member),
          position: { ...(member.position ?? seating.takeNear(camp)) },
        }),
      ),
    };
  });
  return { grid, maxRounds: request.maxRounds ?? DEFAULT_MAX_ROUNDS, teams };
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
  if ('classId' in member) return claimId(taken, member.classId.toLowerCase());
  if ('monsterId' in member) return claimId(taken, member.monsterId.toLowerCase());
  if ('random' in member) return claimId(taken, 'monster');
  if (taken.has(member.characterId)) return claimId(taken, member.characterId);
  taken.add(member.characterId);
  return member.characterId;
}

function claimId(taken: Set<string>, stem: string): string {
  const id = numberedId(stem, (candidate) => taken.has(candidate));
  taken.add(id);
  return id;
}

/** The opening is stored at once, and how large it is depends on the content as much as on the request. */
function checkSize(setup: TacticsSetup, content: TacticsContent): void {
  let size = JSON.stringify(setup).length;
  for (const { id, members } of setup.teams) {
    for (const member of members) {
      size += spawnedSize(content, id, member) + JSON.stringify(member.overrides ?? {}).length;
    }
  }
  if (size > TACTICS_LIMITS.openingSize) {
    refuse(
      'setup-too-large',
      `the opening would take ${size} characters of JSON, and the most is ${TACTICS_LIMITS.openingSize}`,
    );
  }
}

/** For a random member, that of the largest monster that it may be. */
function spawnedSize(content: TacticsContent, teamId: string, member: Member): number {
  if ('classId' in member) {
    return JSON.stringify(withEquipment(content, newHero(content, teamId, member))).length;
  }
  const monsters =
    'random' in member
      ? spawnableMonsters(content, member.random.tag)
      : [content.monsters.get(member.monsterId)];
  const placement = { id: member.id, teamId, name: '', position: member.position };
  const tier = content.tiers.get(DEFAULT_TIER);
  let largest = 0;
  for (const monster of monsters) {
    const traitIds = [...monster.innateTraitIds, ...monster.possibleTraits];
    const spawned = { ...newMonster(placement, { monster, tier }), traitIds };
    largest = Math.max(largest, JSON.stringify(spawned).length);
  }
  return largest;
}
