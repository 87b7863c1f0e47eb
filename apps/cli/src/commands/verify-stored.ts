import { plural } from '@skald/engine';
import type { Trust, Verification } from '@skald/engine';
import { FindBattles, OPERATOR, Rejection, VerifyBattle } from '@skald/server';
import type { Workbench } from '@skald/server';
import type { JsonOption, StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { say, sayJson, withProgress } from '../terminal';
import { describeVerification } from '../trust';

export function verifyStored(battleId: string, trust: Trust, options: StoreOptions): Promise<Verification> {
  return withExistingStore(options, ({ queries }) =>
    queries.execute(new VerifyBattle(OPERATOR, battleId, trust)),
  );
}

/** Prints its findings, and says whether every battle is sound. */
export function verifyStore(trust: Trust, options: StoreOptions & JsonOption): Promise<boolean> {
  return withExistingStore(options, (bench) => verifyAll(bench, trust, options));
}

async function verifyAll({ queries }: Workbench, trust: Trust, { json }: JsonOption): Promise<boolean> {
  const ids = await queries.execute(new FindBattles());
  const failures: (Verification & { battleId: string })[] = [];
  let battles = 0;
  await withProgress('battles', ids.length, async (report) => {
    for (const [index, battleId] of ids.entries()) {
      const verification = await queries
        .execute(new VerifyBattle(OPERATOR, battleId, trust))
        .catch(unlessNoBattle);
      if (verification) battles += 1;
      if (verification?.ok === false) failures.push({ battleId, ...verification });
      report(index + 1);
    }
  });

  if (json) sayJson({ ok: failures.length === 0, battles, failures });
  else {
    say(failures.map((failure) => `${failure.battleId}: ${String(describeVerification(failure).at(-1))}`));
    say(
      `${plural(battles, 'battle')} checked: ${battles - failures.length} verified, ${failures.length} failed.`,
    );
  }
  return failures.length === 0;
}

/** A stream whose creation was called off or cut short is no battle, and nor is one that was erased. */
function unlessNoBattle(error: unknown): undefined {
  if (!(error instanceof Rejection) || !['battle-not-found', 'battle-erased'].includes(error.code)) {
    throw error;
  }
  return undefined;
}
