import { z } from 'zod';
import { checkShape } from './shape';

describe('checking a shape', () => {
  const schema = z.array(z.object({ id: z.string() }));

  it('lists every fault of a small input', () => {
    expect(checkShape(schema, [{}, { id: 7 }])).toEqual({
      ok: false,
      problems: [
        { path: [0, 'id'], message: 'is required' },
        { path: [1, 'id'], message: 'must be a string, not 7' },
      ],
    });
  });

  it('stops at the first fault of a large one', () => {
    expect(checkShape(schema, Array(100_000).fill({}))).toEqual({
      ok: false,
      problems: [{ path: [0, 'id'], message: 'is required' }],
    });
  });

  it('blames the alternative that was meant, in a large one too', () => {
    const member = z.union([
      z.object({ classId: z.string() }),
      z.object({ monsterId: z.string(), tier: z.int() }),
    ]);
    const members = [...Array(10_000).fill({ classId: 'mage' }), { monsterId: 'orc', tier: true }];
    expect(checkShape(z.array(member), members)).toMatchObject({ problems: [{ path: [10_000, 'tier'] }] });
  });

  it('suggests the choice that differs only in letter case', () => {
    expect(checkShape(z.enum(['open', 'wall']), 'WALL')).toMatchObject({
      problems: [{ message: 'must be one of open, wall, not "WALL" (did you mean "wall"?)' }],
    });
  });

  it('passes a large one that has none', () => {
    const value = Array(10_000).fill({ id: 'a' });
    expect(checkShape(schema, value)).toEqual({ ok: true, value });
  });
});
