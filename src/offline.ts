// What works with no store. It loads neither Nest nor a database driver.
export { viewOf } from './battles/queries/battle-view';
export { readContentFolder } from './content/content-folder';
export { type GameContent, readGameContent, requireGameContent } from './content/game-content';
export { suggestScenario } from './content/scenario';
export { oddsQuestionSchema, oddsSubjectSchema } from './odds/odds-question';
export { type LoadedRulesets, loadRulesets } from './rulesets/loaded-rulesets';
export { randomSimulationSeed, runSimulation } from './simulations/simulator';
export { isUuid } from './uuid';
