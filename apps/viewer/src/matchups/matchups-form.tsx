import { Button, Checkbox, Group, NumberInput, SimpleGrid, Stack } from '@mantine/core';
import { IconArrowsExchange } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { ArmyField } from '../balance/army-field';
import { RulebookPicker } from '../balance/rulebook-picker';
import { capitalised } from '../shell/wording';
import { faultOf, SIDES } from './question';
import type { Question, Side, Terms } from './question';

const MAX_INCHES = 1000;

interface Props {
  readonly question: Question;
  /** The server's answer to this very question, if it was a refusal. */
  readonly refusal: Error | null;
  readonly isBusy: boolean;
  readonly onWrite: (lists: Partial<Record<Side, string>>) => void;
  readonly onChoose: (terms: Partial<Terms>) => void;
  readonly onSwap: () => void;
  readonly onSubmit: () => void;
}

export function MatchupsForm(props: Props): ReactNode {
  const { question, refusal, isBusy, onWrite, onChoose, onSwap, onSubmit } = props;
  const isComplete = SIDES.every((side) => question[side].trim() !== '');
  return (
    <form
      className="panel"
      onSubmit={(event) => {
        event.preventDefault();
        if (isComplete) onSubmit();
      }}
    >
      <Stack p="md" gap="sm">
        <SimpleGrid cols={{ base: 1, sm: 2 }} verticalSpacing="sm">
          {SIDES.map((side) => (
            <ArmyField
              key={side}
              label={capitalised(side)}
              list={question[side]}
              content={{ rulebook: question.rulebook || undefined }}
              fault={faultOf(refusal, side)}
              isBrief
              onChange={(list) => onWrite({ [side]: list })}
            />
          ))}
          <RulebookPicker
            ruleset="wargame"
            rulebook={question.rulebook}
            onChange={(rulebook) => onChoose({ rulebook })}
          />
          <NumberInput
            label="Distance in inches"
            description="For the shot, and before the charge. With none, every weapon fires."
            inputWrapperOrder={['label', 'input', 'description']}
            placeholder="Any"
            min={0}
            max={MAX_INCHES}
            clampBehavior="strict"
            decimalScale={1}
            allowNegative={false}
            hideControls
            value={question.distance}
            onChange={(typed) => onChoose({ distance: String(typed) })}
          />
        </SimpleGrid>
        <Group gap="sm">
          <Checkbox
            mr="auto"
            radius="sm"
            label="The defenders are in cover"
            checked={question.cover === 'true'}
            onChange={({ target }) => onChoose({ cover: target.checked ? 'true' : '' })}
          />
          <Group gap="sm">
            <Button variant="default" leftSection={<IconArrowsExchange size={16} />} onClick={onSwap}>
              Swap sides
            </Button>
            <Button type="submit" disabled={!isComplete} loading={isBusy}>
              Compare
            </Button>
          </Group>
        </Group>
      </Stack>
    </form>
  );
}
