import { compareText, suggestName } from '@skald/engine/rules';
import type { TacticsContent } from '../content/content';
import { withoutUndefined } from '../content/references';
import type { Cell } from '../grid/grid';
import { addItems } from '../items/belongings';
import type { ItemStack } from '../items/belongings';
import { EQUIPMENT_SLOTS } from '../items/equipment';
import type { Equipment } from '../items/equipment';
import { DEFAULT_TIER } from '../monsters/definition';
import { spawnableMonsters } from '../monsters/spawning';
import type { CharacterEntry } from './characters';
import { accepted, refuse } from './refused';
import type { HeroRequest, MemberRequest, MonsterRequest, Overrides } from './request';
import type { HeroMember, Member } from './setup';

type Unplaced<Placed> = Omit<Placed, 'id' | 'position'>;

/** Checks a member against the content, and spells each id as the content does. */
export function prepareMember(
  content: TacticsContent,
  sheets: ReadonlyMap<string, CharacterEntry>,
  request: MemberRequest,
  place: { id: string; position: Cell },
): Member {
  const { overrides, arrivesInRound, statuses, abilityIds } = request;
  const shared = {
    ...place,
    overrides: overrides && prepareOverrides(content, overrides),
    arrivesInRound,
    statuses: statuses?.map((written) => {
      const status = typeof written === 'string' ? { statusId: written } : written;
      return withoutUndefined({
        ...status,
        statusId: accepted(content.statuses.lookUp(status.statusId, 'unknown-status')).id,
      });
    }),
    abilityIds: abilityIds?.map((id) => accepted(content.abilities.lookUp(id, 'unknown-ability')).id),
  };
  if ('classId' in request) return withoutUndefined({ ...shared, ...prepareHero(content, request) });
  if ('characterId' in request) {
    const { characterId } = request;
    const sheet =
      sheets.get(characterId) ?? refuse('unknown-character', `there is no character "${characterId}"`);
    return withoutUndefined({ ...shared, characterId, ...prepareCharacter(content, sheet) });
  }
  const kind =
    'monsterId' in request
      ? prepareMonster(content, request)
      : { random: prepareRandom(content, request.random.tag) };
  return withoutUndefined({ ...shared, name: request.name, ...kind });
}

function prepareHero(content: TacticsContent, request: HeroRequest): Unplaced<HeroMember> {
  const { level = 1, weaponId } = request;
  const heroClass = accepted(content.classes.lookUp(request.classId, 'unknown-class'));
  if (level > content.levels.length) {
    refuse('unknown-level', `the highest level is ${content.levels.length}, not ${level}`);
  }
  const items = prepareItems(content, request.items);
  const equipment = request.equipment ?? outfitFrom(content, items);
  if (weaponId !== undefined && (equipment.weapon ?? weaponId) !== weaponId) {
    refuse('invalid-setup', `weaponId is ${weaponId}, but equipment.weapon is another`);
  }
  return {
    name: request.name ?? heroClass.name,
    classId: heroClass.id,
    level,
    equipment: prepareEquipment(content, { ...equipment, weapon: weaponId ?? equipment.weapon }),
    items,
  };
}

function prepareItems(content: TacticsContent, written: HeroRequest['items'] = []): ItemStack[] {
  const stacks = written.map((item) => {
    const { itemId, quantity = 1 } = typeof item === 'string' ? { itemId: item } : item;
    return { itemId: accepted(content.items.lookUp(itemId, 'unknown-item')).id, quantity };
  });
  return addItems([], stacks);
}

/** Nothing can be put on during a battle, so a helm or a ring among a hero's items is meant to be worn. */
function outfitFrom(content: TacticsContent, items: readonly ItemStack[]): Equipment {
  const outfit: Equipment = {};
  for (const { itemId } of items) {
    const { slot } = content.items.get(itemId);
    if (slot !== undefined && slot !== 'weapon') outfit[slot] ??= itemId;
  }
  return outfit;
}

function prepareEquipment(content: TacticsContent, written: Equipment): Equipment {
  const equipment: Equipment = {};
  for (const slot of EQUIPMENT_SLOTS) {
    const itemId = written[slot];
    if (itemId === undefined) continue;
    const item = accepted(content.items.lookUp(itemId, 'unknown-item'));
    if (item.slot !== slot) refuse('wrong-slot', `${item.id} is not worn in the ${slot} slot`);
    equipment[slot] = item.id;
  }
  return equipment;
}

/** A character may own a hoard, and things from other content. It brings only what it can use or wear here. */
function prepareCharacter(content: TacticsContent, sheet: CharacterEntry): Unplaced<HeroMember> {
  const worn = EQUIPMENT_SLOTS.filter(
    (slot) => content.items.find(sheet.equipment[slot] ?? '')?.slot === slot,
  );
  return {
    name: sheet.name,
    classId: accepted(content.classes.lookUp(sheet.classId, 'unknown-class')).id,
    level: sheet.level,
    equipment: Object.fromEntries(worn.map((slot) => [slot, sheet.equipment[slot]])),
    items: addItems([], sheet.items).filter(({ itemId }) => content.items.find(itemId)?.use),
  };
}

function prepareMonster(
  content: TacticsContent,
  { monsterId, tierId = DEFAULT_TIER, traitIds }: MonsterRequest,
): { monsterId: string; tierId: string; traitIds: string[] | undefined } {
  return {
    monsterId: accepted(content.monsters.lookUp(monsterId, 'unknown-monster')).id,
    tierId: accepted(content.tiers.lookUp(tierId, 'unknown-tier')).id,
    traitIds: traitIds && [
      ...new Set(traitIds.map((id) => accepted(content.traits.lookUp(id, 'unknown-trait')).id)),
    ],
  };
}

function prepareRandom(content: TacticsContent, written: string | undefined): { tag?: string } {
  const tag = written?.toLowerCase();
  if (spawnableMonsters(content, tag).length > 0) return tag === undefined ? {} : { tag };
  if (tag === undefined) {
    return refuse('unknown-monster', 'the content has no monster that can be drawn at random');
  }
  const hint = suggestName(
    tag,
    spawnableMonsters(content).flatMap(({ tags }) => tags),
  );
  return refuse('unknown-tag', `no monster that can be drawn at random has the tag "${tag}"${hint}`);
}

function prepareOverrides(content: TacticsContent, overrides: Overrides): Overrides {
  const { health, maxHealth, resistances } = overrides;
  if (health !== undefined && maxHealth !== undefined && health > maxHealth) {
    refuse('invalid-setup', `a health of ${health} is more than the maxHealth of ${maxHealth}`);
  }
  if (!resistances) return withoutUndefined(overrides);
  const byType = new Map<string, number>();
  for (const [spelling, percent] of Object.entries(resistances).sort(([a], [b]) => compareText(a, b))) {
    const { id } = accepted(content.damageTypes.lookUp(spelling, 'unknown-damage-type'));
    if ((byType.get(id) ?? percent) !== percent) {
      refuse('invalid-setup', `two resistances are given to ${id}`);
    }
    byType.set(id, percent);
  }
  return withoutUndefined({ ...overrides, resistances: Object.fromEntries(byType) });
}

/** What a member with no id of its own is numbered after. */
export function stemOf(member: MemberRequest): string {
  if ('classId' in member) return member.classId.toLowerCase();
  if ('monsterId' in member) return member.monsterId.toLowerCase();
  return 'random' in member ? 'monster' : member.characterId;
}

export function isReinforcement({ arrivesInRound = 1 }: Pick<Member, 'arrivesInRound'>): boolean {
  return arrivesInRound > 1;
}
