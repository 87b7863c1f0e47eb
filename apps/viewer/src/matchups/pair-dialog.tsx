import { Alert, Modal, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Gaps } from '../gaps/gap-list';
import { counted, figure } from '../shell/wording';
import type { Pair } from './heat-map';
import { Losses } from './losses';
import { IMPOSSIBLE } from './measures';
import type { Attack } from './measures';
import type { ListedUnit } from './unit-heading';

interface Props {
  readonly pair: Pair | undefined;
  readonly attack: Attack;
  readonly onClose: () => void;
}

/** One cell of the table, opened. */
export function PairDialog({ pair, attack, onClose }: Props): ReactNode {
  const verb = attack === 'shooting' ? 'Shooting' : 'Charge';
  return (
    <Modal
      opened={pair !== undefined}
      onClose={onClose}
      size="lg"
      xOffset={8}
      transitionProps={{ exitDuration: 0 }}
      styles={{ title: { fontWeight: 650 } }}
      title={pair && `${verb}: ${pair.attacker.name} against ${pair.defender.name}`}
    >
      {pair && <PairOdds {...pair} attack={attack} />}
    </Modal>
  );
}

function sizeOf({ models, points }: ListedUnit): string {
  return `${counted(models, 'model')} for ${counted(points, 'point')}`;
}

function PairOdds({ attacker, defender, matchup, attack }: Pair & { readonly attack: Attack }): ReactNode {
  const { possible, pointsPerPoint } = matchup[attack];
  const hasFigures = possible || attack === 'charge';
  return (
    <Stack>
      <Text size="sm" c="dimmed">
        {sizeOf(attacker)}, against {sizeOf(defender)}.
        {hasFigures &&
          pointsPerPoint !== null &&
          ` It removes ${figure(pointsPerPoint, 2)} points for each point spent.`}
      </Text>
      {!possible && (
        <Alert color="gold" p="xs">
          {IMPOSSIBLE[attack]}.{hasFigures && ' The figures are those of the melee if it were fought.'}
        </Alert>
      )}
      {hasFigures && <Losses title="The defender loses" losses={matchup[attack]} />}
      {attack === 'charge' && <Losses title="The charger loses" losses={matchup.charge.attacker} />}
      <Gaps gaps={[...attacker.gaps, ...defender.gaps]} unitOf={({ unit }) => unit} />
    </Stack>
  );
}
