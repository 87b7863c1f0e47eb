import { Alert, Box, Button, Group, List, NativeSelect, Stack, Text, Textarea } from '@mantine/core';
import { SkaldError } from '@skald/client';
import type { FieldProblem, LoadedRuleset } from '@skald/client';
import { MANIFEST_FILE } from '@skald/engine/content/manifest';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { Mishap } from '../../shell/notices';
import { listed } from '../../shell/wording';
import { useAddressFields } from '../form-fields';
import { OpenFilesButton } from '../open-files-button';
import type { TextFile } from '../open-files-button';
import { EntryPicker } from './entry-picker';
import { withEntry } from './patch-text';
import type { Entry, Kind } from './patch-text';
import type { ContentSide } from './use-content-side';
import { usePatch } from './use-patch';

export function PatchEditor({
  ruleset,
  content,
}: Readonly<{ ruleset: LoadedRuleset; content: ContentSide }>): ReactNode {
  const { files, rulebook, stored, isEdited, write, layOver, storing } = usePatch(ruleset.id, content);
  const { contentKinds, rulebooks } = ruleset;
  const names = [...new Set(contentKinds.flatMap((kind) => kind.files)), MANIFEST_FILE];
  const field = `${content.side}File`;
  const [fields, choose] = useAddressFields({ [field]: '' });
  const given = Object.keys(files);
  const name = names.find((one) => one === fields[field]) ?? given[0] ?? names[0] ?? '';
  const kind = contentKinds.find((one) => one.files.includes(name));
  const [fileFault, setFileFault] = useState<string>();
  const problems = storing.error instanceof SkaldError ? storing.error.errors : [];

  function take(opened: readonly TextFile[]): void {
    const strange = opened.filter((file) => !names.includes(file.name.toLowerCase()));
    if (strange.length > 0) {
      const advice = `Rename it, or paste its text. The files of ${ruleset.id} are ${listed(names)}.`;
      setFileFault(`No content file is named ${listed(strange.map((file) => file.name))}. ${advice}`);
      return;
    }
    edit(Object.fromEntries(opened.map((file) => [file.name.toLowerCase(), file.text])));
  }

  function copyIn(of: Kind, entry: Entry): void {
    const file = of.files.find((one) => given.includes(one)) ?? of.files[0] ?? name;
    const text = withEntry(files[file] ?? '', of, entry);
    if (text === undefined) {
      setFileFault(`An entry can be copied in only while ${file} is plain JSON, with no comments.`);
    } else edit({ [file]: text });
  }

  function edit(texts: Readonly<Record<string, string>>): void {
    setFileFault(undefined);
    write(texts);
    choose({ [field]: Object.keys(texts)[0] });
  }

  return (
    <>
      <Group grow gap="sm">
        <NativeSelect
          label="File"
          data={names.map((one) => ({ value: one, label: given.includes(one) ? `${one} ✓` : one }))}
          value={name}
          onChange={({ target }) => choose({ [field]: target.value })}
        />
        {rulebooks.length > 0 && (
          <NativeSelect
            label="Laid over"
            data={[
              { value: '', label: 'The server’s own files' },
              ...rulebooks.map((one) => ({ value: one.id, label: one.name })),
            ]}
            value={rulebook}
            onChange={({ target }) => layOver(target.value)}
          />
        )}
      </Group>
      <EntryPicker ruleset={ruleset} rulebook={rulebook} onPick={copyIn} />
      <Box pos="relative">
        <Box pos="absolute" top={-2} right={0}>
          <OpenFilesButton
            field={`the patch ${content.side}`}
            multiple
            onRead={take}
            onFailure={setFileFault}
          />
        </Box>
        <Textarea
          label={`Text of ${name}`}
          description="An entry replaces the one with its id whole, and any other is added. Empty a file to leave it out."
          inputWrapperOrder={['label', 'input', 'error', 'description']}
          placeholder={kind ? `{ "${kind.name}": … }` : '{ "standalone": true }'}
          rows={10}
          resize="vertical"
          spellCheck={false}
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 12 } }}
          value={files[name] ?? ''}
          onChange={({ target }) => edit({ [name]: target.value })}
          error={fileFault}
        />
      </Box>
      <Group gap="sm" wrap="nowrap">
        <Button
          flex="none"
          disabled={given.length === 0 || !isEdited}
          loading={storing.isPending}
          onClick={() => storing.mutate()}
        >
          Use the patch
        </Button>
        <Text size="xs" c={isEdited && content.hash ? 'var(--gold)' : 'dimmed'} role="status">
          {statusOf(given, content.hash !== undefined, isEdited)}
        </Text>
      </Group>
      {problems.length > 0 ? (
        <Problems title="The patch was refused" color="red" problems={problems} />
      ) : (
        <Mishap title="The patch was not stored" error={storing.error} />
      )}
      {!isEdited && <Problems title="Warnings" color="gold" problems={stored?.warnings ?? []} />}
    </>
  );
}

function statusOf(given: readonly string[], isStored: boolean, isEdited: boolean): string {
  if (!isStored) return 'It is checked and stored under its hash. It is not made current.';
  if (isEdited) return 'It has been edited. What is below is of the patch as it was last used.';
  return given.length > 0 ? `In use: ${listed(given)}.` : 'In use. Its files are in the tab that stored it.';
}

function Problems({
  title,
  color,
  problems,
}: Readonly<{ title: string; color: string; problems: readonly FieldProblem[] }>): ReactNode {
  if (problems.length === 0) return null;
  return (
    <Alert color={color} title={title} p="sm">
      <Stack mah={200} style={{ overflowY: 'auto' }} tabIndex={0} role="group" aria-label={title}>
        <List size="sm">
          {problems.map(({ file, line, path, message }, index) => (
            <List.Item key={index}>
              {file !== undefined && `${file}, line ${line ?? 1}: `}
              {path} {message}
            </List.Item>
          ))}
        </List>
      </Stack>
    </Alert>
  );
}
