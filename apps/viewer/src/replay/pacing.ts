/** An event with nothing to see on the board is held for this long, so that the log can be followed. */
const QUIET_MS = 160;
/** Live events are shown in a quick run, so that a bot's turn can be seen and is not waited for. */
const LIVE = { pace: 2, eventsPerPace: 8, longestRun: 60, skipMs: 90, skippedShare: 1 / 3 };

/** How long an event takes to play at the usual speed, in milliseconds. It is 0 for one with nothing to see. */
export type LengthAt = (version: number) => number;

/** The next version to show. */
export interface Step {
  readonly version: number;
  /** How many times faster than usual it is played. Undefined when it is jumped to. */
  readonly pace: number | undefined;
  readonly holdMs: number;
}

export function replayStep(from: number, speed: number, lengthAt: LengthAt): Step {
  return { version: from + 1, pace: speed, holdMs: Math.max(QUIET_MS, lengthAt(from + 1)) / speed };
}

/** Passes over what has nothing to see, and hurries the more the further behind it is. */
export function liveStep(from: number, head: number, lengthAt: LengthAt): Step {
  const behind = head - from;
  if (behind > LIVE.longestRun) {
    return { version: from + Math.ceil(behind * LIVE.skippedShare), pace: undefined, holdMs: LIVE.skipMs };
  }
  let version = from + 1;
  while (version < head && lengthAt(version) === 0) version++;
  const pace = Math.max(LIVE.pace, behind / LIVE.eventsPerPace);
  return { version, pace, holdMs: lengthAt(version) / pace };
}
