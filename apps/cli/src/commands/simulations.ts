import { plural, printable } from '@skald/engine';
import { ListSimulationsDto, readDto, requireUuid, SimulationList, SimulationRecords } from '@skald/server';
import type { SimulationSummary, Workbench } from '@skald/server';
import type { Command } from 'commander';
import { percent } from '../charts';
import type { JsonOption, StoreOptions } from '../flags';
import { everyItem } from '../paging';
import { describeReport } from '../simulation-report';
import { withExistingStore } from '../store';
import { say, sayJson } from '../terminal';

type Options = StoreOptions & JsonOption & { readonly setup?: boolean };

export async function run(id: string | undefined, options: Options, command: Command): Promise<void> {
  if (id === undefined) {
    if (options.setup) command.error("error: --setup goes with a simulation's id");
    const simulations = await withExistingStore(options, list);
    if (options.json) sayJson({ simulations });
    else say(simulations.length > 0 ? simulations.map(describe) : 'The store has no simulation.');
    return;
  }
  requireUuid('simulation', id);
  if (options.setup) {
    const setup = await withExistingStore(options, (bench) => bench.get(SimulationRecords).setupOf(id));
    sayJson(JSON.parse(setup) as object);
    return;
  }
  const simulation = await withExistingStore(options, (bench) => bench.get(SimulationRecords).read(id));
  if (options.json) sayJson(simulation);
  else say(simulation.report ? describeReport(simulation.report) : describe(simulation));
}

async function list(bench: Workbench): Promise<SimulationSummary[]> {
  await bench.projector.reachHead();
  return everyItem(async (cursor: string | undefined, limit) => {
    const query = readDto(ListSimulationsDto, 'query', { cursor, limit });
    const { simulations, next } = await bench.get(SimulationList).page(query);
    return { items: simulations, next };
  });
}

function describe(simulation: SimulationSummary): string {
  const { simulationId, createdAt, subject, status, runs, completedRuns, report, error } = simulation;
  const name = subject && (subject.metadata.title ?? subject.scenario ?? subject.teams.join(' vs '));
  const standing = report
    ? `${plural(runs, 'run')}: ${report.teams.map(({ teamId, winRate }) => `${teamId} ${percent(winRate.value)}`).join(', ')}`
    : `${status} at ${completedRuns} of ${plural(runs, 'run')}`;
  return printable([simulationId, createdAt, name, standing, error].filter(Boolean).join('  '));
}
