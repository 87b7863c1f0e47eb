import type { ReactNode } from 'react';

const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function When({ time }: { readonly time: string }): ReactNode {
  return <time dateTime={time}>{FORMAT.format(new Date(time))}</time>;
}
