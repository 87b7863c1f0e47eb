import { recall, remember } from '../shell/tab-storage';
import type { Question } from './question';

// A question's lists are too long for the address, which has an id for it that only this tab of the browser knows.

/** Gives the name that it is kept under. An army book is large, so each is kept once, however many questions have it. */
function keepList(list: string): string {
  for (let number = 1; ; number++) {
    const name = `asked-list:${number}`;
    if (recall(name) === undefined) remember(name, list);
    if (recall(name) === list) return name;
  }
}

export function keepQuestion({ attackers, defenders, ...terms }: Question): string {
  const id = Math.random().toString(36).slice(2, 10);
  const kept: Question = { ...terms, attackers: keepList(attackers), defenders: keepList(defenders) };
  remember(`asked:${id}`, JSON.stringify(kept));
  return id;
}

export function questionOf(id: string): Question | undefined {
  const text = recall(`asked:${id}`);
  if (text === undefined) return undefined;
  const kept = JSON.parse(text) as Question;
  const [attackers, defenders] = [recall(kept.attackers), recall(kept.defenders)];
  return attackers === undefined || defenders === undefined ? undefined : { ...kept, attackers, defenders };
}
