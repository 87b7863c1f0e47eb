/** Who is looking at a battle with secrets: a team's id, or `SPECTATORS`. */
export type Audience = string;

export const SPECTATORS = 'spectators';
/** Where an audience is asked for, this asks for the truth. */
export const WHOLE_TRUTH = 'all';

/** What an audience gets of an event: all of it, none of it, or this in place of its `data`. */
export type Shown<Data extends object = object> = 'whole' | 'concealed' | Data;

export function audiencesOf(teams: readonly { readonly id: string }[]): Audience[] {
  return [...teams.map(({ id }) => id), SPECTATORS];
}
