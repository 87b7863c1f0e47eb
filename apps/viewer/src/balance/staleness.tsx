import { Alert } from '@mantine/core';
import type { SimulationSubject } from '@skald/client';
import { IconHistory } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useRuleset } from '../battles/use-rulesets';
import { listed, shortId } from '../shell/wording';
import { useCurrentContent } from './use-current-content';

type Played = Pick<SimulationSubject, 'ruleset' | 'rulesVersion' | 'contentHash' | 'rulebook'>;

/** Why a battle that began now would not be played as a simulation was. */
export function useOutdated(played: Played | undefined): string[] {
  const ruleset = useRuleset(played?.ruleset);
  const current = useCurrentContent(ruleset).data;
  if (!played || !ruleset || !current) return [];
  const { rulebook, contentHash, rulesVersion } = played;
  const reasons: string[] = [];
  if (rulebook === undefined) {
    if (contentHash !== current.contentHash) {
      reasons.push(`Its content, ${shortId(contentHash)}, is not the current content.`);
    }
  } else if (contentHash !== ruleset.rulebooks.find(({ id }) => id === rulebook)?.contentHash) {
    reasons.push(`The rulebook ${rulebook} has changed since.`);
  }
  if (rulesVersion !== ruleset.rulesVersions.at(-1)) {
    reasons.push(`It was played by version ${rulesVersion} of the rules, which is not the newest.`);
  }
  return reasons;
}

export function formChanges(fields: readonly string[]): string[] {
  return fields.length > 0 ? [`The form has changed: its ${listed(fields)}.`] : [];
}

/** Without a reason it shows nothing. */
export function Stale({ what, reasons }: Readonly<{ what: string; reasons: readonly string[] }>): ReactNode {
  if (reasons.length === 0) return null;
  return (
    <Alert color="gold" title={`This ${what} is stale`} icon={<IconHistory />} p="sm" role="status">
      {reasons.join(' ')}
    </Alert>
  );
}
