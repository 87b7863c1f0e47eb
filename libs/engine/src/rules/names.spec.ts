import { numberNamesakes } from './names';

const numbered = (...names: string[]) =>
  numberNamesakes(names.map((name) => ({ name }))).map(({ name }) => name);

it('numbers the later of those who share a name', () => {
  expect(numbered('Guard', 'Scout', 'Guard')).toEqual(['Guard', 'Scout', 'Guard 2']);
});

it("does not make another's name", () => {
  expect(numbered('Guard', 'Guard', 'Guard 2')).toEqual(['Guard', 'Guard 3', 'Guard 2']);
});
