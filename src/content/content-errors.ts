import { formatContentProblem } from '@skald/engine';
import type { ContentProblem } from '@skald/engine';
import { SetupError } from '../settings/setup-error';

export function contentErrors(problems: readonly ContentProblem[]): SetupError {
  return new SetupError(['The content has errors:', ...problems.map(formatContentProblem)].join('\n'));
}
