/** The most runs of one simulation. */
export const MAX_RUNS = 1_000_000;
