import { NativeSelect, Stack, TextInput } from '@mantine/core';
import type { LoadedRuleset } from '@skald/client';
import type { ReactNode } from 'react';
import { capitalised } from '../../shell/wording';
import { PatchEditor } from './patch-editor';
import { RULEBOOK } from './use-content-side';
import type { ContentSide } from './use-content-side';

export function ContentPicker({
  ruleset,
  content,
}: Readonly<{ ruleset: LoadedRuleset; content: ContentSide }>): ReactNode {
  const { side, source, typedHash, hash } = content;
  const label = capitalised(side);
  return (
    <Stack className="panel" component="section" aria-label={`The content ${side}`} p="md" gap="sm">
      <NativeSelect
        label={label}
        description={source !== 'hash' && hash && `Hash: ${hash}`}
        inputWrapperOrder={['label', 'input', 'description']}
        data={[
          { value: 'current', label: 'The current content' },
          { value: 'shipped', label: 'As shipped: the server’s own files' },
          ...ruleset.rulebooks.map(({ id, name }) => ({ value: RULEBOOK + id, label: `Rulebook: ${name}` })),
          { value: 'hash', label: 'Stored content, by its hash' },
          { value: 'patch', label: 'A patch, from files or pasted' },
        ]}
        value={source}
        onChange={({ target }) => content.choose(target.value)}
      />
      {source === 'hash' && (
        <TextInput
          label="Hash"
          placeholder="Of an upload, or of a battle’s content"
          spellCheck={false}
          autoComplete="off"
          value={typedHash}
          onChange={({ target }) => content.typeHash(target.value)}
          error={typedHash.trim() !== '' && !hash && 'A hash is 64 hex digits.'}
        />
      )}
      {source === 'patch' && <PatchEditor ruleset={ruleset} content={content} />}
    </Stack>
  );
}
