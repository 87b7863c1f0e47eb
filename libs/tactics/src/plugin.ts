// `skald/tactics`: the game, with its content and scenarios.
import type { Plugin } from '@skald/engine/rules';
import cryptAmbush from '#config/scenarios/crypt-ambush.json';
import drakesLair from '#config/scenarios/drakes-lair.json';
import goblinRaid from '#config/scenarios/goblin-raid.json';
import holdTheBridge from '#config/scenarios/hold-the-bridge.json';
import mistyRuins from '#config/scenarios/misty-ruins.json';
import pilgrimsRoad from '#config/scenarios/pilgrims-road.json';
import spiderHollow from '#config/scenarios/spider-hollow.json';
import wanderingMonsters from '#config/scenarios/wandering-monsters.json';
import warlordsHall from '#config/scenarios/warlords-hall.json';
import abilities from '#config/tactics/abilities.json';
import classes from '#config/tactics/classes.json';
import combos from '#config/tactics/combos.json';
import currency from '#config/tactics/currency.json';
import damageTypes from '#config/tactics/damage-types.json';
import items from '#config/tactics/items.json';
import levels from '#config/tactics/levels.json';
import monsters from '#config/tactics/monsters.json';
import statuses from '#config/tactics/statuses.json';
import tiers from '#config/tactics/tiers.json';
import traits from '#config/tactics/traits.json';
import zones from '#config/tactics/zones.json';
import { TACTICS_VERSIONS } from './ruleset';
import type { TacticsTypes } from './ruleset-types';

export const tactics: Plugin<TacticsTypes> = {
  versions: TACTICS_VERSIONS,
  content: {
    'abilities.json': abilities,
    'classes.json': classes,
    'combos.json': combos,
    'currency.json': currency,
    'damage-types.json': damageTypes,
    'items.json': items,
    'levels.json': levels,
    'monsters.json': monsters,
    'statuses.json': statuses,
    'tiers.json': tiers,
    'traits.json': traits,
    'zones.json': zones,
  },
  scenarios: [
    cryptAmbush,
    drakesLair,
    goblinRaid,
    holdTheBridge,
    mistyRuins,
    pilgrimsRoad,
    spiderHollow,
    wanderingMonsters,
    warlordsHall,
  ],
  takesLooseFiles: true,
};

export default tactics;
export type { TacticsTypes };
