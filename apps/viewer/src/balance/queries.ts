import { isOver } from '@skald/client';
import type { ContentChoice, ImportedArmy, SimulatedSetup, Simulation } from '@skald/client';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { QueryClient, QueryFunctionContext, UseQueryResult } from '@tanstack/react-query';
import { useAccess } from '../access/credentials';
import type { Access } from '../access/credentials';

const POLL_MS = 250;

interface Query<Data> {
  readonly queryKey: readonly unknown[];
  readonly queryFn: (context: QueryFunctionContext) => Promise<Data>;
}

export function armyQuery(
  { skald, token }: Access,
  list: string | object,
  content: ContentChoice,
): Query<ImportedArmy> {
  return {
    queryKey: ['army', token, content, list],
    queryFn: ({ signal }) => skald.importArmy(list, { ...content, signal }),
  };
}

function simulationQuery({ skald, token }: Access, id: string): Query<Simulation> {
  return {
    queryKey: ['simulation', token, id],
    queryFn: ({ signal }) => skald.simulation(id).get({ signal }),
  };
}

function setupQuery({ skald, token }: Access, id: string): Query<SimulatedSetup> {
  return {
    queryKey: ['simulated-setup', token, id],
    queryFn: ({ signal }) => skald.simulation(id).setup({ signal }),
  };
}

/** It follows the simulation until that is over. */
export function useSimulation(id: string | null): UseQueryResult<Simulation> {
  const { queryKey, queryFn } = simulationQuery(useAccess(), id ?? '');
  return useQuery({
    queryKey,
    queryFn: id ? queryFn : skipToken,
    refetchInterval: ({ state }) =>
      !state.error && state.data !== undefined && !isOver(state.data) && POLL_MS,
  });
}

/** One of a position has none, and nor has one from before they were kept. */
export function useSimulatedSetup(simulation: Simulation | undefined): UseQueryResult<SimulatedSetup> {
  const { queryKey, queryFn } = setupQuery(useAccess(), simulation?.simulationId ?? '');
  const hasSetup = simulation?.subject !== undefined && simulation.subject.position === undefined;
  return useQuery({ queryKey, queryFn: hasSetup ? queryFn : skipToken, staleTime: Infinity });
}

/** A form is filled from the simulation on show, so it would go blank for a moment if a new one were not at hand. */
export async function prefetchSimulation(queries: QueryClient, access: Access, id: string): Promise<void> {
  // It has started whatever becomes of these, and the page asks again.
  await Promise.allSettled([
    queries.query(simulationQuery(access, id)),
    queries.query(setupQuery(access, id)),
  ]);
}
