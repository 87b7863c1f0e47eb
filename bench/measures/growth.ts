import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../../libs/event-store/src/testing/eventually';
import { times } from '../http';
import type { Http } from '../http';
import { asQuick, millisecondsOf, p50AndP99, quantile } from '../measure';
import type { Row } from '../measure';
import { startSkald } from '../processes';

const SAMPLES = 100;
const AUTO = '{"type":"auto"}';

function battleOf(fightersASide: number) {
  const members = (x: number) =>
    Array.from({ length: fightersASide }, (_, y) => ({
      classId: 'warrior',
      position: { x, y },
      overrides: { maxHealth: 1_000_000 },
    }));
  return {
    ruleset: 'tactics',
    setup: { maxRounds: 1000, teams: [{ members: members(0) }, { members: members(1) }] },
  };
}

/** Measures each probe on the small and the large subject in turn, and compares their medians. */
async function compare<Subject>(
  subjects: [Subject, Subject],
  probes: Record<string, (subject: Subject, sample: number) => Promise<number>>,
) {
  const timings = Object.entries(probes).map(([name, probe]) => ({
    name,
    probe,
    small: [] as number[],
    large: [] as number[],
  }));
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const { probe, small, large } of timings) {
      small.push(await probe(subjects[0], sample));
      large.push(await probe(subjects[1], sample));
    }
  }
  return timings.map(({ name, small, large }) => ({
    name,
    small: quantile(small, 0.5),
    large: quantile(large, 0.5),
  }));
}

export async function measureLongBattle(): Promise<Row[]> {
  // A cache so small that reading the decoys pushes any other battle out of it.
  const { http, stop } = await startSkald({ SKALD_CACHE_MB: '1' });
  const decoys = await times(40, () => http.create(battleOf(12)));
  const grow = async (events: number) => {
    const path = await http.create(battleOf(12));
    while (JSON.parse(await http.text(`${path}/commands`, AUTO)).version < events);
    return { path, events };
  };
  // The small one gains some 600 events while it is measured, so both pass through every distance from a snapshot.
  const results = await compare([await grow(700), await grow(100_000)], {
    'A cold load': async ({ path }) => {
      for (const decoy of decoys) await http.text(decoy);
      return millisecondsOf(() => http.text(path));
    },
    'A command': async ({ path }) => {
      // Brings it back into the cache, after the decoys.
      await http.text(path);
      return millisecondsOf(() => http.text(`${path}/commands`, AUTO));
    },
    'A seek': ({ path, events }, sample) =>
      millisecondsOf(() => http.text(`${path}?version=${1 + Math.floor(((sample * 0.618) % 1) * events)}`)),
  });
  await stop();
  return results.map(({ name, small, large }) =>
    asQuick(`${name} at 100,000 events`, large, 'at 1,000', small, 2),
  );
}

async function megabytesOf(http: Http): Promise<number> {
  return (await http.metric('process_resident_memory_bytes')) / 2 ** 20;
}

function memoryRow(after: string, megabytes: number, label: string, baseline: number, atMost: number): Row {
  return {
    measure: `Server memory after ${after}`,
    value: `${megabytes.toFixed()} MB`,
    against: `${label}${baseline.toFixed()} MB`,
    ratio: megabytes / baseline,
    target: { atMost },
  };
}

/** One battle in ten is ended, and one in a hundred is of the league that the pages ask for. */
async function fill(http: Http, count: number): Promise<void> {
  let next = 0;
  await times(64, async () => {
    for (let i = next++; i < count; i = next++) {
      const path = await http.create({ ...battleOf(1), metadata: { league: `league-${i % 100}` } });
      if (i % 10 === 0) await http.text(`${path}/commands`, '{"type":"abort"}');
    }
  });
  await eventually(async () => {
    if ((await http.metric('skald_projection_lag_seconds')) > 0) {
      throw new Error('The projections are behind');
    }
  });
}

export async function measureManyBattles(): Promise<Row[]> {
  const servers = [await startSkald(), await startSkald()];
  const memory: number[] = [];
  for (const [{ http }, count] of [
    [servers[0], 10_000],
    [servers[1], 100_000],
  ] as const) {
    await fill(http, count);
    memory.push(await megabytesOf(http));
  }
  const page = (path: string) => (http: Http) => millisecondsOf(() => http.text(`${path}&limit=50`));
  const results = await compare([servers[0].http, servers[1].http], {
    'A page of battles by status': page('/v1/battles?status=ended'),
    'A page of battles by metadata': page('/v1/battles?metadata.league=league-7'),
    'A page of events by type': page('/v1/events?type=BattleEnded'),
  });
  for (const { stop } of servers) await stop();

  const [small, large] = memory;
  return [
    ...results.map(({ name, small, large }) =>
      asQuick(`${name}, of 100,000 battles`, large, 'of 10,000', small, 1.5),
    ),
    memoryRow('100,000 battles', large, 'after 10,000: ', small, 1.2),
    memoryRow('100,000 battles', large, '', 400, 1),
  ];
}

/** The first tenth of a million runs, with a command every 50 ms meanwhile. */
export async function measureLongSimulation(): Promise<Row[]> {
  const { http, stop } = await startSkald();
  const battle = await http.create(battleOf(12));
  const { simulationId } = await http.json('/v1/simulations', {
    ruleset: 'tactics',
    setup: { teams: [{ members: [{ classId: 'warrior' }] }, { members: [{ monsterId: 'goblin' }] }] },
    runs: 1_000_000,
  });
  const latencies: number[] = [];
  const memory: number[] = [];
  for (const runs of [20_000, 100_000]) {
    while ((await http.json(`/v1/simulations/${simulationId}`)).completedRuns < runs) {
      latencies.push(await millisecondsOf(() => http.text(`${battle}/commands`, AUTO)));
      await sleep(50);
    }
    memory.push(await megabytesOf(http));
  }
  await stop();
  const [early, late] = memory;
  return [
    memoryRow('100,000 simulated runs', late, 'after 20,000: ', early, 1.2),
    {
      measure: 'A command meanwhile, p50 and p99',
      value: p50AndP99(latencies),
    },
  ];
}
