/** A command's code is loaded only when it runs: the server's takes over a second, and the rules' a fifth of one. */
export function lazily<Given extends unknown[]>(
  load: () => Promise<{ run: (...given: Given) => Promise<void> | void }>,
): (...given: Given) => Promise<void> {
  return async (...given) => (await load()).run(...given);
}
