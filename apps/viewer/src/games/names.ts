import { createContext, use } from 'react';
import { spelledOut } from '../shell/wording';
import type { Definitions } from './content';

/** The name that the battle's content gives to an id. */
export type NameOf = (kind: string, id: string) => string;

export const Names = createContext<NameOf>(namesIn());

export function useNameOf(): NameOf {
  return use(Names);
}

type Named = Partial<Record<'id' | 'comboId' | 'zoneId' | 'name', string>>;

/** An id that the content does not define is spelled out. */
export function namesIn(definitions: Definitions = {}): NameOf {
  const names = new Map(
    Object.entries(definitions).flatMap(([kind, entries]) =>
      entries.map(
        ({ id, comboId, zoneId, name }: Named) => [`${kind} ${id ?? comboId ?? zoneId ?? ''}`, name] as const,
      ),
    ),
  );
  return (kind, id) => names.get(`${kind} ${id}`) ?? spelledOut(id);
}
