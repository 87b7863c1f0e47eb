import { shadeOf, stepFor } from './heat-scale';

it('takes a round step that spreads the values over the shades', () => {
  expect(stepFor([0, 1.2, 4, 11], 0.1)).toBe(2);
});

it('is not stretched by one extreme value', () => {
  expect(stepFor([...Array<number>(40).fill(5), 900], 0.1)).toBe(1);
});

it('has a step when every value is 0', () => {
  expect(stepFor([0, 0], 0.01)).toBe(0.01);
});

it('shades a value as it is shown, and all that are past the end alike', () => {
  expect([0, 0.294, 0.296, 0.3, 9].map((value) => shadeOf(value, 0.1, 0.01))).toEqual([0, 2, 3, 3, 5]);
});
