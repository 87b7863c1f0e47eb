import type { TacticsContent } from '../content/content';
import { covers } from '../grid/shapes';
import { equip, newHero } from '../heroes/new-hero';
import { TACTICS_LIMITS } from '../limits';
import { DEFAULT_TIER } from '../monsters/definition';
import { newMonster, spawnableMonsters } from '../monsters/spawning';
import { isReinforcement } from './members';
import { refuse } from './refused';
import type { Member, TacticsSetup } from './setup';

/** The opening is stored at once, and how large it is depends on the content as much as on the request. */
export function checkSize(setup: Pick<TacticsSetup, 'teams' | 'zones'>, content: TacticsContent): void {
  let size = JSON.stringify(setup).length;
  for (const { id, members } of setup.teams) {
    for (const member of members) {
      size += spawnedSize(content, id, member) + JSON.stringify(member.overrides ?? {}).length;
      if (member.abilityIds) size += JSON.stringify(member.abilityIds).length;
    }
  }
  if (size > TACTICS_LIMITS.openingSize) {
    refuse(
      'setup-too-large',
      `the opening would take ${size} characters of JSON, and the most is ${TACTICS_LIMITS.openingSize}`,
    );
  }
  const bearings = bearingsOf(setup, content);
  if (bearings > TACTICS_LIMITS.openingBearings) {
    refuse(
      'setup-too-large',
      `the members start with ${bearings} statuses and hazards between them, and the most is ${TACTICS_LIMITS.openingBearings}`,
    );
  }
}

export function checkFogSize({ teams }: TacticsSetup): void {
  const { teamsInFog, combatantsInFog } = TACTICS_LIMITS;
  const members = teams.reduce((count, team) => count + team.members.length, 0);
  if (teams.length <= teamsInFog && members <= combatantsInFog) return;
  refuse(
    'setup-too-large',
    `fog of war takes at most ${teamsInFog} teams and ${combatantsInFog} members, not ${teams.length} and ${members}`,
  );
}

/** The statuses that members start with, and the hazards that they start in. */
function bearingsOf(
  { teams, zones = [] }: Pick<TacticsSetup, 'teams' | 'zones'>,
  content: TacticsContent,
): number {
  const hazards = zones.map(({ zoneId, position: center, direction = 'e' }) => ({
    ...content.zones.get(zoneId),
    center,
    direction,
  }));
  let count = 0;
  for (const member of teams.flatMap(({ members }) => members)) {
    if (isReinforcement(member)) continue;
    const { statuses = [], position } = member;
    count += statuses.length + hazards.filter((hazard) => covers(hazard, position.x, position.y)).length;
  }
  return count;
}

/** For a random member, that of the largest monster that it may be. */
function spawnedSize(content: TacticsContent, teamId: string, member: Member): number {
  if ('classId' in member) {
    return JSON.stringify(equip(content, newHero(content, teamId, member))).length;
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
