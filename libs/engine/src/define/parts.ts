import type { CommandTable, Empty, EventTable, PlayOf, SituationOf } from './definition';

// For a game in several files. These take its `events` and `content` as they are written in its definition.

type Column<Table, Field extends string> = {
  [Row in keyof Table]: Table[Row] extends Readonly<Record<Field, infer Shape>> ? Shape : never;
};

/** What `check` is given: `Situation<Own, typeof content>`. */
export type Situation<Own, Content = Empty> = SituationOf<Own, Column<Content, 'fields'>>;

/** What `decide` is given: `Play<Own, typeof events, typeof content>`. */
export type Play<Own, Events, Content = Empty> = PlayOf<
  Own,
  Column<Events, 'data'>,
  Column<Content, 'fields'>
>;

/** Gives types to `events` outside `defineRuleset`: `defineEvents<Own, typeof content>()({ … })`. */
export function defineEvents<Own, Content = Empty>(): <Events>(
  events: EventTable<Own, Events, Column<Content, 'fields'>>,
) => typeof events {
  return (events) => events;
}

/** The same for `commands`: `defineCommands<Own, typeof events, typeof content>()({ … })`. */
export function defineCommands<Own, Events, Content = Empty>(): <Commands>(
  commands: CommandTable<Own, Column<Events, 'data'>, Commands, Column<Content, 'fields'>>,
) => typeof commands {
  return (commands) => commands;
}
