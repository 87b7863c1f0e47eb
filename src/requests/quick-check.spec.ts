import 'reflect-metadata';
import { IsOptional, MinLength, validateSync } from 'class-validator';
import fc from 'fast-check';
import { Id, OneOf, WholeNumber } from './fields';
import { isSurelyValid } from './quick-check';

class Base {
  @Id({ required: true }) readonly name;
}

class Order extends Base {
  @WholeNumber({ min: 1, max: 3 }) readonly count;
  @OneOf(['a', 'b']) readonly kind;
}

class Tagged {
  @IsOptional() @MinLength(2, { each: true }) readonly tags;
}

it('finds a DTO valid just when class-validator does', () => {
  const value = fc.constantFrom(undefined, null, 0, 1, 3, 4, 1.5, '', 'a', 'é', '2', ['a'], {}, true);
  const verdicts = new Set();

  fc.assert(
    fc.property(fc.record({ name: value, count: value, kind: value }), (fields) => {
      const dto = Object.assign(new Order(), fields);
      verdicts.add(isSurelyValid(dto));
      expect(isSurelyValid(dto)).toBe(validateSync(dto).length === 0);
    }),
    { numRuns: 2000 },
  );

  expect(verdicts.size).toBe(2);
});

it('leaves to class-validator a decorator that it does not run itself', () => {
  expect(isSurelyValid(Object.assign(new Tagged(), { tags: 'a' }))).toBe(false);
  expect(isSurelyValid(Object.assign(new Tagged(), { tags: ['a', 'b', 'c'] }))).toBe(false);
});
