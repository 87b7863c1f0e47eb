import { shippedContent } from '@skald/engine/testing';
import { shooting } from '../testing/duels';
import { withContent } from '../testing/skirmish';
import { wargame } from '../wargame';

it.each([
  ['X', 3],
  ['-X', 1],
  ['-x', 1],
])('reads a value of %s in content with its sign', (value, ap) => {
  const effects = [{ step: 'ap', affects: 'weapon', kind: 'modifier', value }];
  const rules = [{ id: 'whetted', name: 'Whetted', phases: ['shooting'], effects }];
  const { compiled } = shippedContent(wargame, { 'rules.json': { rules } });

  const outcome = withContent(compiled, () => shooting({ weapon: ['AP(2)', 'Whetted(1)'] }, [4, 6]));

  expect(outcome.first('DefenseRolled').groups[0].ap).toBe(ap);
});
