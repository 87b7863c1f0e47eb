import { LineChart } from '@mantine/charts';
import { Group, NativeSelect, Stack, Text } from '@mantine/core';
import type { RulesetId } from '@skald/client';
import { use, useMemo } from 'react';
import type { ReactNode } from 'react';
import { colorOfTeam, teamIndexOf, useTeamColors } from '../board/teams';
import type { Game } from '../games/game';
import { useNameOf } from '../games/names';
import type { Recording } from '../replay/recording';
import { audienceAt } from '../secrets/audience';
import { ShownView } from '../secrets/views';
import { useAddress } from '../shell/address';
import { figure, spelledOut } from '../shell/wording';
import { Bars } from './bars';
import { damageSources } from './damage-sources';
import { concessionsIn, healthSeries, untilConceded } from './health-series';

const DASHES = [undefined, '7 3', '2 3', '10 3 2 3', '4 6'];
const MAX_SOURCES = 15;

interface Props<R extends RulesetId> {
  readonly game: Game<R>;
  readonly recording: Recording<R>;
  readonly head: number;
  readonly version: number;
}

export default function BattleCharts<R extends RulesetId>(props: Props<R>): ReactNode {
  const audience = audienceAt(props.recording, use(ShownView), 1);
  return (
    <Stack p="sm" gap="lg">
      {audience !== undefined && (
        <Text size="xs" c="dimmed">
          These have only what was seen by {audience}. An enemy counts from when it is first seen, and as it
          was last seen.
        </Text>
      )}
      <HealthChart {...props} />
      <DamageChart {...props} />
    </Stack>
  );
}

function HealthChart<R extends RulesetId>({ game, recording, head, version }: Props<R>): ReactNode {
  const [params, change] = useAddress();
  const wanted = params.get('members');
  const colorOf = useTeamColors();
  const { teams, shown, labels, data } = useMemo(() => {
    const state = recording.stateAt(head);
    const shown = state.teams.find(({ id }) => id === wanted)?.id ?? '';
    const conceded = concessionsIn(recording.events);
    const once = game.unseenOf?.(state).filter(({ id }) => recording.health.has(id)) ?? [];
    const fighters = [...game.fightersOf(state), ...once];
    const membersOf = (teamId: string): typeof fighters =>
      fighters.filter((fighter) => fighter.teamId === teamId);
    const groups =
      shown === ''
        ? state.teams.map(({ id }) => ({ label: id, members: membersOf(id) }))
        : membersOf(shown).map((fighter) => ({ label: fighter.name, members: [fighter] }));
    return {
      teams: state.teams.map(({ id }) => ({ value: id, label: `Members of ${id}` })),
      shown,
      labels: groups.map(({ label }) => label),
      data: healthSeries(
        groups.map(({ members }) =>
          members.map(({ id, teamId }) =>
            untilConceded(recording.health.get(id) ?? [], conceded.get(teamId)),
          ),
        ),
        Math.min(recording.turns[0] ?? head, head),
        head,
      ),
    };
  }, [game, recording, head, wanted]);
  const lines = labels.map((label, index) => ({
    name: `s${index}`,
    label,
    color: shown === '' ? colorOf(index) : colorOfTeam(index),
    strokeDasharray: DASHES[index % DASHES.length],
  }));

  return (
    <Stack gap="xs" component="section" aria-label={`${spelledOut(game.healthWord)} over time`}>
      <Group justify="space-between">
        <h2 className="eyebrow">{game.healthWord} over time</h2>
        <NativeSelect
          size="xs"
          maw={190}
          aria-label="Whose"
          data={[{ value: '', label: 'Teams' }, ...teams]}
          value={shown}
          onChange={({ target }) => change({ members: target.value }, { replace: true })}
        />
      </Group>
      <LineChart
        h={170}
        data={data}
        dataKey="version"
        series={lines}
        curveType="stepAfter"
        withDots={false}
        xAxisProps={{ type: 'number', domain: [1, head], allowDecimals: false }}
        yAxisProps={{ width: 40, allowDecimals: false }}
        referenceLines={[{ x: version, color: 'var(--gold)' }]}
      />
      <Group gap="2px 14px" fz="xs">
        {lines.map(({ name, label, color, strokeDasharray }) => (
          <span key={name}>
            <svg width={26} height={7} aria-hidden>
              <path d="M0 3h22" stroke={color} strokeWidth={2} strokeDasharray={strokeDasharray} />
            </svg>
            {label}
          </span>
        ))}
      </Group>
    </Stack>
  );
}

function DamageChart<R extends RulesetId>({ game, recording }: Props<R>): ReactNode {
  const nameOf = useNameOf();
  const view = use(ShownView);
  const opening = useMemo(() => recording.stateAt(1), [recording]);
  const ranked = damageSources(recording.statistics?.combatants ?? []).map(({ source, teamId, amount }) => ({
    label: game.sourceName(source, nameOf),
    team: teamId === undefined ? undefined : teamIndexOf(opening, teamId),
    value: amount,
  }));
  const rest = ranked.slice(MAX_SOURCES).reduce((sum, { value }) => sum + value, 0);
  const shown = [
    ...ranked.slice(0, MAX_SOURCES),
    ...(rest > 0 ? [{ label: 'All others', value: rest }] : []),
  ];
  return (
    <Stack gap="xs" component="section">
      <h2 className="eyebrow">Damage by source, whole battle</h2>
      {shown.length === 0 ? (
        <Text size="sm" c="dimmed">
          {audienceAt(recording, view, 1) === undefined
            ? 'Nobody has been hurt yet.'
            : 'Nobody has been seen to be hurt.'}
        </Text>
      ) : (
        <Bars label="Damage by source" bars={shown.map((bar) => ({ ...bar, text: figure(bar.value) }))} />
      )}
    </Stack>
  );
}
