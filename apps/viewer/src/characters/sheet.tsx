import { Badge, Group, Progress, SimpleGrid, Text } from '@mantine/core';
import type { Character } from '@skald/client';
import type { ReactNode } from 'react';
import { Card } from '../shell/card';
import { figure, spelledOut } from '../shell/wording';
import type { CharacterContent } from './use-character-content';

interface Props {
  readonly character: Character;
  readonly content: CharacterContent;
}

export function Sheet(props: Props): ReactNode {
  return (
    <SimpleGrid cols={{ base: 1, sm: 3 }}>
      <Level {...props} />
      <Purse {...props} />
      <Items {...props} />
    </SimpleGrid>
  );
}

function Level({ character, content }: Props): ReactNode {
  const { level, experience, nextLevelAt, maxHealth } = character;
  const reachedAt = content.levels.find((entry) => entry.level === level)?.experience ?? 0;
  // A patch may have moved either level past what the character has.
  const progress =
    nextLevelAt === null ? 1 : Math.max(0, Math.min(1, (experience - reachedAt) / (nextLevelAt - reachedAt)));
  return (
    <Card title={`Level ${level}`}>
      <Line name="Experience" amount={figure(experience)} />
      <Progress value={progress * 100} aria-label="Progress to the next level" />
      <Text size="xs" c="dimmed">
        {nextLevelAt === null
          ? 'This is the highest level.'
          : `Level ${level + 1} is reached at ${figure(nextLevelAt)}.`}
      </Text>
      {maxHealth !== null && <Line name="Health" amount={figure(maxHealth)} />}
    </Card>
  );
}

function Purse({ character, content: { nameOf } }: Props): ReactNode {
  const amounts = Object.entries(character.currency);
  return (
    <Card title="Purse">
      {amounts.map(([id, amount]) => (
        <Line key={id} name={nameOf('currencies', id)} amount={figure(amount)} />
      ))}
      {amounts.length === 0 && (
        <Text size="sm" c="dimmed">
          It is empty.
        </Text>
      )}
    </Card>
  );
}

function Items({ character: { items, equipment }, content }: Props): ReactNode {
  const slots = new Map(Object.entries(equipment).map(([slot, itemId]) => [itemId, slot]));
  return (
    <Card title="Items">
      {items.map(({ itemId, quantity }) => {
        const slot = slots.get(itemId);
        return (
          <div key={itemId}>
            <Line name={content.nameOf('items', itemId)} amount={`× ${figure(quantity)}`}>
              {slot !== undefined && <Badge flex="none">Worn: {spelledOut(slot).toLowerCase()}</Badge>}
            </Line>
            <Text size="xs" c="dimmed">
              {content.items.find(({ id }) => id === itemId)?.description}
            </Text>
          </div>
        );
      })}
      {items.length === 0 && (
        <Text size="sm" c="dimmed">
          It has none.
        </Text>
      )}
    </Card>
  );
}

function Line({
  name,
  amount,
  children,
}: Readonly<{ name: string; amount: string; children?: ReactNode }>): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap">
      <Text size="sm">{name}</Text>
      {children}
      <Text size="sm" fw={650} ml="auto" className="figure">
        {amount}
      </Text>
    </Group>
  );
}
