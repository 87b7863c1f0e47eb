import { numberNamesakes } from './namesakes';

const numbered = (...names: string[]) =>
  numberNamesakes(names.map((name) => ({ name }))).map(({ name }) => name);

it('numbers only the names that are shared', () => {
  expect(numbered('Guard', 'Scout', 'Guard')).toEqual(['Guard 1', 'Scout', 'Guard 2']);
});

it("does not make another's name", () => {
  expect(numbered('Guard', 'Guard', 'Guard 2')).toEqual(['Guard 1', 'Guard 3', 'Guard 2']);
});
