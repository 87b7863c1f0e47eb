import type { Rulesets } from '@skald/client';
import { tactics } from '@skald/tactics';
import type { TacticsContent } from '@skald/tactics';
import { use, useMemo } from 'react';
import { Content } from '../content';

/** The battle's content as the rules read it. Undefined until it has come. */
export function useCompiledContent(): TacticsContent | undefined {
  const definitions = use(Content);
  return useMemo(
    () => definitions && tactics.contentFormat.compile(definitions as Rulesets['tactics']['definitions']),
    [definitions],
  );
}
