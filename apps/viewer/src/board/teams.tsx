import type { ReactNode, SVGProps } from 'react';

/** Teams differ in shape as well as in colour. Each outline is about one unit across, around the origin. */
const COLORS = ['#5aa9f5', '#f2795c', '#5fd0a5', '#c792ea', '#e6d36a', '#f08fc0'];
const OUTLINES = [
  'M-.5 0a.5 .5 0 1 0 1 0a.5 .5 0 1 0 -1 0z',
  'M-.33 -.46h.66l.13 .13v.66l-.13 .13h-.66l-.13 -.13v-.66z',
  'M0 -.58L.58 0L0 .58L-.58 0z',
  'M0 -.54L.54 -.14L.33 .48H-.33L-.54 -.14z',
  'M-.46 -.46h.92v.56L0 .56L-.46 .1z',
];

export function colorOfTeam(index: number): string {
  return COLORS[index % COLORS.length] ?? 'gray';
}

export function teamIndexOf(
  { teams }: { readonly teams: readonly { id: string }[] },
  teamId: string,
): number {
  return teams.findIndex(({ id }) => id === teamId);
}

export function TeamShape({
  team,
  ...path
}: { readonly team: number } & SVGProps<SVGPathElement>): ReactNode {
  return <path d={OUTLINES[team % OUTLINES.length]} fill={colorOfTeam(team)} {...path} />;
}

export function TeamMark({ team }: { readonly team: number }): ReactNode {
  return (
    <svg viewBox="-.6 -.6 1.2 1.2" width={14} height={14} style={{ flex: 'none' }} aria-hidden>
      <TeamShape team={team} />
    </svg>
  );
}
