// What works with no store. It loads neither Nest nor a database driver.
export { viewOf } from './battles/queries/battle-view';
export { type ContentChoice, requireOneAtMost } from './content/content-choice';
export { readContentFolder } from './content/content-folder';
export { type FolderSource } from './content/folder-sources';
export { type GameContent, readGameContent, requireGameContent } from './content/game-content';
export { rulesetsWithRulebook } from './content/rulebooks';
export { suggestScenario } from './content/scenario';
export { csvOf } from './csv';
export { flushFolder } from './flush-folder';
export { oddsQuestionSchema, oddsSubjectSchema } from './odds/odds-question';
export { type LoadedRulesets, loadRulesets } from './rulesets/loaded-rulesets';
export { randomSimulationSeed, runSimulation } from './simulations/simulator';
export { isUuid } from './uuid';
