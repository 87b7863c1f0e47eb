import { ExportBattle, ExportEvidence, OPERATOR, Rejection } from '@skald/server';
import type { StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { pour, Refused } from '../terminal';

interface Options extends StoreOptions {
  readonly view?: string;
  readonly evidence?: boolean;
}

export function run(id: string, options: Options): Promise<void> {
  const query = options.evidence ? new ExportEvidence(id) : new ExportBattle(OPERATOR, id, options.view);
  return withExistingStore(options, async ({ queries }) =>
    pour(await queries.execute(query).catch(withAdvice)),
  );
}

function withAdvice(error: unknown): never {
  if (!(error instanceof Rejection) || error.code !== 'log-tampered') throw error;
  throw new Refused(`${error.message}; --evidence writes it as it is stored`);
}
