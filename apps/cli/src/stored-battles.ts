import { UnknownRules } from '@skald/engine';
import { ListBattles, ListBattlesDto, readDto, Rejection } from '@skald/server';
import type { BattlePage, Workbench } from '@skald/server';
import { everyItem } from './paging';
import { Refused } from './terminal';

export type ListedBattle = BattlePage['battles'][number];

/** Every battle that passes the list's filters, newest first. No server need have been running. */
export async function listBattles(
  { queries, projector }: Workbench,
  filter: object,
): Promise<ListedBattle[]> {
  await projector.reachHead();
  return everyItem(async (cursor: string | undefined, limit) => {
    const query = readDto(ListBattlesDto, 'query', { ...filter, cursor, limit });
    const { battles, next } = await queries.execute(new ListBattles(query));
    return { items: battles, next };
  });
}

/** Why one of many battles has to be passed over. Any other error ends the command. */
export function whyNot(error: unknown): string {
  if (error instanceof Rejection || error instanceof Refused || error instanceof UnknownRules) {
    return error.message;
  }
  throw error;
}
