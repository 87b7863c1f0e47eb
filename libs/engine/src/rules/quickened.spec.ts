import { z } from 'zod';
import { quickened, USES_BEFORE_COMPILING } from './quickened';
import { checkShape, problemsIn } from './shape';

describe('a schema in steady use', () => {
  const newSchema = (): z.ZodType =>
    z.discriminatedUnion('type', [
      z.strictObject({ type: z.literal('wait'), turns: z.int().min(1).default(1) }),
      z
        .strictObject({ type: z.literal('say'), text: z.string().toLowerCase(), to: z.object({}).optional() })
        .refine(({ text }) => text !== 'no', 'is rude'),
    ]);
  const used = (schema: z.ZodType): z.ZodType => {
    for (let use = 0; use < USES_BEFORE_COMPILING; use++) checkShape(schema, { type: 'wait' });
    return schema;
  };
  const hot = used(newSchema());

  it('is compiled', () => {
    expect(quickened(hot)).not.toBe(hot);
  });

  it.each([
    { type: 'wait' },
    { type: 'wait', turns: 0 },
    { type: 'wait', turns: 1.5, more: 1 },
    { type: 'say', text: 'YES', to: { dropped: 1 } },
    { type: 'say', text: 'NO' },
    { type: 'sya' },
    null,
  ])('reads %j as it did when new', (input) => {
    const fresh = checkShape(newSchema(), input);
    expect(checkShape(hot, input)).toStrictEqual(fresh);
    expect(problemsIn(hot, input)).toStrictEqual(fresh.ok ? undefined : fresh.problems);
  });

  it('is left as it is where code may not be generated', () => {
    z.config({ jitless: true });
    try {
      const schema = used(newSchema());
      expect(quickened(schema)).toBe(schema);
    } finally {
      z.config({ jitless: false });
    }
  });
});
