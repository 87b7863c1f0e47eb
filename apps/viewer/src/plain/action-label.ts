import { spelledOut } from '../shell/wording';

/** `{ type: 'play-card', teamId: 'red', cardId: 'ace', row: 2 }` is "Play card: ace, row 2". */
export function labelOf({
  type,
  teamId,
  ...body
}: {
  readonly type: string;
  readonly teamId?: unknown;
}): string {
  const parts = Object.entries(body).map(([name, value]) =>
    typeof value === 'string' ? value : `${name} ${JSON.stringify(value)}`,
  );
  return spelledOut(type) + (parts.length > 0 ? `: ${parts.join(', ')}` : '');
}
