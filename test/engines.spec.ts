import { minVersion, satisfies } from 'semver';
import lock from '../package-lock.json';
import { engines } from '../package.json';

it('has only dependencies that run on the oldest Node of each line that it claims', () => {
  const oldest = engines.node.split('||').map((range) => minVersion(range)!.version);
  const unfit = Object.entries<{ engines?: { node?: string } }>(lock.packages).flatMap(
    ([name, { engines }]) =>
      oldest.filter((node) => !satisfies(node, engines?.node ?? '*')).map((node) => `${name} on ${node}`),
  );
  expect(oldest[0]).toMatch(/^20\./);
  expect(unfit).toEqual([]);
});
