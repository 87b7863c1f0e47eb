import type { ReactNode } from 'react';
import type { KeyEntry } from '../../board/board-frame';

export const SHIELD_COLOR = 'var(--ward)';
const OUTLINE = 'M0 -.28q.12 .07 .25 .07v.22q0 .19 -.25 .3q-.25 -.11 -.25 -.3v-.22q.13 0 .25 -.07z';

/** On a piece: the damage that it can still absorb. */
export function ShieldMark({ amount }: { readonly amount: number }): ReactNode {
  return (
    <g transform="translate(.52 .34)" data-mark="shield">
      <path d={OUTLINE} fill={SHIELD_COLOR} stroke="var(--page)" strokeWidth={0.04} />
      <text fontSize={Math.min(0.28, 0.66 / String(amount).length)} fill="var(--page)">
        {amount}
      </text>
    </g>
  );
}

export const SHIELD_KEY: KeyEntry = {
  label: 'Shield',
  swatch: <path d={OUTLINE} transform="translate(.5 .48) scale(1.6)" fill={SHIELD_COLOR} />,
};
