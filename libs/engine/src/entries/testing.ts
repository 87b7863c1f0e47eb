// `skald/testing`: for a game's own tests, under any runner.
export { checkConformance, type ConformanceOptions } from '../conformance/check-conformance';
export { given, type Played, type Scene, type SceneOptions } from '../conformance/given';
export type { DiceScript } from '../conformance/scripted-dice';
