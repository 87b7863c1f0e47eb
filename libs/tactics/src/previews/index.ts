// What a command would do, for a page that shows it before it is sent. None of these changes the state that it is given.
export { previewAction } from './action-preview';
export type { ActionPreview, Reached } from './action-preview';
export { nextTargetOf } from './combo-hint';
export type { NextTarget } from './combo-hint';
export { previewMove } from './move-preview';
export type { MovePreview } from './move-preview';
export { summariseTurn } from './summaries';
export type { ActionSummary, TurnSummary } from './summaries';
export { zoneOdds } from './zone-odds';
