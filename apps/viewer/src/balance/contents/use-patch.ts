import type { RulesetId, UploadedContent } from '@skald/client';
import { useMutation } from '@tanstack/react-query';
import type { UseMutationResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import { useAccess } from '../../access/credentials';
import { recall, remember } from '../../shell/tab-storage';
import { resetKeptFields, useKeptFields } from '../form-fields';
import type { ContentSide } from './use-content-side';

type Files = Readonly<Record<string, string>>;

/** What was sent for a hash. The server keeps the content that came of it, and not the files. */
interface StoredPatch {
  readonly files: Files;
  readonly rulebook: string;
  readonly warnings: UploadedContent['warnings'];
}

export interface Patch {
  /** By name. None is blank. */
  readonly files: Files;
  /** What it lies over. Empty for the server's own files. */
  readonly rulebook: string;
  /** Undefined before it is stored, and in another tab of the browser. */
  readonly stored: StoredPatch | undefined;
  readonly isEdited: boolean;
  readonly write: (files: Files) => void;
  readonly layOver: (rulebook: string) => void;
  readonly storing: UseMutationResult<string, Error, void>;
}

export function usePatch(ruleset: string, { side, patchHash, takePatch }: ContentSide): Patch {
  const { skald } = useAccess();
  const keyOf = (hash: string): string => `patch:${ruleset}:${side}:${hash}`;
  const key = keyOf(patchHash);
  const kept = recall(key);
  const stored = useMemo(() => (kept === undefined ? undefined : (JSON.parse(kept) as StoredPatch)), [kept]);
  const [texts, write] = useKeptFields(`${key}:files`, stored?.files ?? {});
  const [{ rulebook }, choose] = useKeptFields(`${key}:base`, { rulebook: stored?.rulebook ?? '' });
  const files = Object.fromEntries(Object.entries(texts).filter(([, text]) => text !== ''));

  const storing = useMutation({
    mutationFn: async () => {
      const content = skald.content(ruleset as RulesetId, { rulebook: rulebook || undefined });
      const { contentHash, warnings } = await content.upload(files);
      remember(keyOf(contentHash), JSON.stringify({ files, rulebook, warnings } satisfies StoredPatch));
      // Edits that were made to that patch earlier would hide the files that have just been stored.
      for (const part of ['files', 'base']) resetKeptFields(`${keyOf(contentHash)}:${part}`);
      return contentHash;
    },
    onSuccess: takePatch,
  });

  return {
    files,
    rulebook,
    stored,
    isEdited:
      rulebook !== (stored?.rulebook ?? '') ||
      Object.entries(texts).some(([name, text]) => text !== (stored?.files[name] ?? '')),
    write: (some) => {
      storing.reset();
      write(some);
    },
    layOver: (other) => choose({ rulebook: other }),
    storing,
  };
}
