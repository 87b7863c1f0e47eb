// What works with no store. It loads neither Nest nor a database driver.
export { viewOf } from './battles/queries/battle-view';
export { readGameContent, requireGameContent, type GameContent } from './content/content-folder';
export { oddsRequestSchemaFor, oddsSubjectSchema, type Odds } from './odds/odds-schemas';
export { INSTALLED_RULESETS } from './rulesets/installed-rulesets';
export { randomSimulationSeed, runSimulation } from './simulations/simulator';
export { isUuid } from './uuid';
export { readArmy } from './wargame/read-army';
