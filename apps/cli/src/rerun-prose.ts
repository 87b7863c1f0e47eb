import { winnersOf } from '@skald/engine';
import type { RerunReport } from '@skald/engine';

export function describeRerun(report: RerunReport): string[] {
  const { differs, firstDifferentVersion, difference, recorded, rerun, botsFinished, illegalCommand } =
    report;
  if (!differs) return ['Nothing differs.'];
  const handover = illegalCommand
    ? `At version ${illegalCommand.version} the recorded ${illegalCommand.type} is no longer legal (${illegalCommand.detail})`
    : 'The recorded commands ran out';
  return [
    `It first differs at version ${String(firstDifferentVersion)}: ${String(difference)}.`,
    `  recorded  ${recorded.event ?? '(nothing more)'}`,
    `  rerun     ${rerun.event ?? '(nothing more)'}`,
    ...(botsFinished ? [`${handover}, so the bots finished.`] : []),
    `Outcome: ${outcomeOf(report)}.`,
  ];
}

export function describeInShort(report: RerunReport): string {
  const finish = report.botsFinished ? ', finished by the bots' : '';
  return `differs from version ${String(report.firstDifferentVersion)}${finish}; ${outcomeOf(report)}`;
}

function outcomeOf({ outcomeDiffers, recorded, rerun }: RerunReport): string {
  const [before, after] = [recorded, rerun].map((side) =>
    side.winner === null ? 'no winner' : `a win for ${winnersOf(side).join(' and ')}`,
  );
  return outcomeDiffers ? `${String(after)}, where it was ${String(before)}` : `${String(after)}, as before`;
}
