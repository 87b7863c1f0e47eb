import { daysIn, metadataIn, textsIn } from './address-filter';

const address = (search: string) => new URLSearchParams(search);

it('takes the parameters that are asked for and hold something', () => {
  expect(textsIn(address('a=+1+&b=+&tab=dice'), ['a', 'b', 'c'])).toEqual({ a: '1' });
});

it("takes a date as the reader's whole day, and leaves anything else to the server", () => {
  expect(daysIn(address('from=2030-01-31&to=2030-01-31'))).toEqual({
    from: new Date(2030, 0, 31),
    to: new Date(2030, 0, 31, 23, 59, 59, 999),
  });
  expect(daysIn(address('from=soon'))).toEqual({ from: 'soon' });
});

it.each([
  ['', {}],
  ['ticket = T-991', { ticket: 'T-991' }],
  ['sum=1=1', { sum: '1=1' }],
  ['T-991', undefined],
  ['=T-991', undefined],
])('reads the metadata filter "%s"', (metadata, expected) => {
  expect(metadataIn(new URLSearchParams({ metadata }))).toEqual(expected);
});
