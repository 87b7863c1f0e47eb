import { LiveVerifier, readExport, Refusal, requireSigner, Rulesets } from '@skald/engine';
import type { BattleExport, Definitions, Line, Subject, Trust, Verification } from '@skald/engine';
import { TACTICS_VERSIONS } from '@skald/tactics';
import { WARGAME_VERSIONS } from '@skald/wargame';
import { expose, proxy } from 'comlink';
import type { ProxyMarked } from 'comlink';

const RULESETS = new Rulesets([{ versions: TACTICS_VERSIONS }, { versions: WARGAME_VERSIONS }]);

export interface Taken extends Pick<LiveVerifier, 'needsWhole' | 'rejected'> {
  readonly lines: readonly Line[];
  /** With the first line. */
  readonly definitions: Definitions | undefined;
}

export interface LogChecker {
  push(events: readonly unknown[]): Taken;
  verdict(trust: Trust, isFile: boolean): Verification;
}

const api = {
  /** The file's battle, or why it is no export. */
  read(bytes: Uint8Array): BattleExport | string {
    const file = readExport(bytes);
    return file instanceof Refusal ? file.detail : file;
  },

  open(subject: Subject): LogChecker & ProxyMarked {
    const verifier = new LiveVerifier(RULESETS, subject);
    return proxy<LogChecker>({
      push(events) {
        const lines = verifier.push(events);
        const { needsWhole, rejected } = verifier;
        const definitions = lines[0]?.envelope.version === 1 ? verifier.definitions : undefined;
        return { lines, needsWhole, rejected, definitions };
      },
      verdict(trust, isFile) {
        const verdict = verifier.verdict(trust);
        return isFile ? requireSigner(verdict, trust, subject.view) : verdict;
      },
    });
  },
};

export type WorkerApi = typeof api;

expose(api);
