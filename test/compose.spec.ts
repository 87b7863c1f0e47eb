import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { VARIABLES } from '@skald/server/settings/settings';
import { parse } from 'yaml';
import { ROOT } from './support/skald';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

describe.each(['skald', 'skald-kurrentdb'])("Compose's service %s", (service) => {
  const { environment } = parse(read('docker-compose.yml'), { merge: true }).services[service];
  const given = Object.keys(environment).filter((name) => name.startsWith('SKALD_'));

  it('is given every setting that the image does not fix, and no other', () => {
    const fixed = read('Dockerfile').match(/(?<=^ENV .*)SKALD_\w+/gm)!;

    expect([...given, ...fixed].sort()).toEqual([...VARIABLES.keys()].sort());
  });

  it('takes each but its store from the variable of the same name', () => {
    const isPassedOn = (name: string) => new RegExp(`^\\$\\{${name}:(-|\\?.+)\\}$`).test(environment[name]);

    expect(given.filter((name) => !isPassedOn(name))).toEqual(['SKALD_STORE']);
  });
});
