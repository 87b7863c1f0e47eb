import { createContext, use } from 'react';
import type { ReactNode, SVGProps } from 'react';

/** Teams differ in shape, and sides in colour. Each outline is about one unit across, around the origin. */
const SIDE_COLORS = 6;
const OUTLINES = [
  'M-.5 0a.5 .5 0 1 0 1 0a.5 .5 0 1 0 -1 0z',
  'M-.33 -.46h.66l.13 .13v.66l-.13 .13h-.66l-.13 -.13v-.66z',
  'M0 -.58L.58 0L0 .58L-.58 0z',
  'M0 -.54L.54 -.14L.33 .48H-.33L-.54 -.14z',
  'M-.46 -.46h.92v.56L0 .56L-.46 .1z',
];

export function colorOfTeam(index: number): string {
  return `var(--side-${(Math.max(0, index) % SIDE_COLORS) + 1})`;
}

interface Team {
  readonly id: string;
  readonly side?: string | undefined;
}

/** The teams of the battle on show, if there is one. */
export const Sides = createContext<readonly Team[]>([]);

/** The teams of one team's side, itself among them. */
export function sideOf(teams: readonly Team[], { id, side = id }: Team): Team[] {
  return teams.filter((other) => (other.side ?? other.id) === side);
}

export function alliesOf(teams: readonly Team[], teamId: string): string[] {
  const team = teams.find(({ id }) => id === teamId);
  return team ? sideOf(teams, team).flatMap(({ id }) => (id === teamId ? [] : id)) : [];
}

/** A team is of its own side too. */
export function areAllied(teams: readonly Team[], teamId: string, otherId: string): boolean {
  return teamId === otherId || alliesOf(teams, teamId).includes(otherId);
}

/** Gives a team's colour by its index. Allies share one. */
export function useTeamColors(): (team: number) => string {
  const teams = use(Sides);
  const sides = teams.map(({ id, side = id }) => side);
  const distinct = [...new Set(sides)];
  return (team) => {
    const side = sides[team];
    return colorOfTeam(side === undefined ? team : distinct.indexOf(side));
  };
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
  const colorOf = useTeamColors();
  return <path d={OUTLINES[team % OUTLINES.length]} fill={colorOf(team)} {...path} />;
}

export function TeamMark({ team }: { readonly team: number }): ReactNode {
  return (
    <svg viewBox="-.6 -.6 1.2 1.2" width={14} height={14} style={{ flex: 'none' }} aria-hidden>
      <TeamShape team={team} />
    </svg>
  );
}
