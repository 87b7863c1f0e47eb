import { shippedContent } from '@skald/engine/testing';
import { tactics, TACTICS_VERSIONS } from '../ruleset';

type Entries = Partial<
  Record<
    'abilities' | 'classes' | 'combos' | 'items' | 'monsters' | 'statuses' | 'tiers' | 'traits' | 'zones',
    object[]
  >
>;

const loaded = new Map<string, ReturnType<typeof load>>();
const load = (files: Record<string, unknown>, rulesVersion: number) =>
  shippedContent(
    TACTICS_VERSIONS.find((version) => version.rulesVersion === rulesVersion)!,
    files,
  );

export function contentOf(files: Record<string, unknown> = {}, rulesVersion = tactics.rulesVersion) {
  const key = JSON.stringify([files, rulesVersion]);
  if (!loaded.has(key)) loaded.set(key, load(files, rulesVersion));
  return loaded.get(key)!;
}

export function filesOf(entries: Entries): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(entries).map(([kind, list]) => [`${kind}.json`, { [kind]: list }]),
  );
}

/** Lays entries over the shipped content, and adds the class `adept`, which knows all of the new abilities. */
export function withContent(entries: Entries) {
  const abilityIds = (entries.abilities ?? []).map((ability) => (ability as { id: string }).id);
  const resources = [{ id: 'mana', max: 50 }];
  const adept = { id: 'adept', name: 'Adept', might: 0, finesse: 0, defense: 0, resources, abilityIds };
  return { files: filesOf({ ...entries, classes: [adept, ...(entries.classes ?? [])] }) };
}

export function ability(id: string, target: string, effects: object[], fields: object = {}) {
  return { id, name: id, target, range: 10, effects, ...fields };
}

export function monsterEntry(id: string, fields: object = {}) {
  return { id, name: id, baseHealth: 20, baseAttack: 0, baseDefense: 0, ...fields };
}

export function zoneEntry(zoneId: string, fields: object) {
  const defaults = { shape: 'Square', radius: 1, duration: 3, affectsFriendly: false, affectsEnemy: true };
  return { zoneId, name: zoneId, ...defaults, ...fields };
}

export const damage = (dice: string, damageType?: string) => ({ type: 'damage', dice, damageType });
export const status = (statusId: string, fields: object = {}) => ({
  type: 'apply-status',
  statusId,
  ...fields,
});
export const laying = (zoneId: string) => ability(zoneId, 'cell', [{ type: 'create-zone', zoneId }]);
