import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { asQuick, interleave } from '../measure';
import type { Row } from '../measure';
import { DIST } from '../product';

const STARTS = 20;

/** The user and system time of one start, as the shell's `times` gives it for its children. */
function processorTimeOf(...args: string[]) {
  const script = `for _ in $(seq ${STARTS}); do "$@"; done; times`;
  const lines = execFileSync('bash', ['-c', script, 'bash', process.execPath, ...args], {
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C' },
  })
    .trimEnd()
    .split('\n');
  const times = [...lines.at(-1)!.matchAll(/(\d+)m([\d.]+)s/g)];
  const seconds = times.reduce((sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest), 0);
  return { value: (1000 * seconds) / STARTS, outcome: lines.slice(0, -2) };
}

export async function measureStartUp(): Promise<Row[]> {
  const { skald, node } = await interleave({
    skald: () => processorTimeOf(join(DIST, 'apps/cli/src/main.js'), '--version'),
    node: () => processorTimeOf('-e', '0'),
  });
  return [asQuick('Processor time of `skald --version`', skald.value, '`node -e 0`', node.value, 4)];
}
