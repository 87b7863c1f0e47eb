// `skald/engine`: Skald with no server, anywhere that JavaScript runs.
export type { Encounter } from '../local/encounter';
export { type ExportFile, replay, type Replay, verify } from '../local/exports';
export {
  type BattleEvent,
  type BattleExport,
  type LocalBattle,
  type StartOptions,
  type LocalView,
  startBattle,
} from '../local/local-battle';
export { simulate, type SimulationOptions } from '../local/simulate';
export { BrokenLaw, type Law, type Receipt, Refusal } from '../rules';
export type { SimulationReport } from '../simulation/report';
export type { Seen } from '../verification/seen-check';
export type { Trust } from '../verification/signature-check';
export type { Verification } from '../verification/verification';
