import { withNames } from './named-text';

const NAMES = new Map([
  ['orc', 'Grunt'],
  ['orc chief', 'Skarn'],
  ['a', 'Ayla'],
  ['c++(2)', 'Golem'],
]);

it.each([
  ['terrain hides orc from a', 'terrain hides Grunt from Ayla'],
  [
    'orc chief is Shaken, and orc; orcs and half-orc are not',
    'Skarn is Shaken, and Grunt; orcs and half-orc are not',
  ],
  ['(3, 4) is a wall', '(3, 4) is a wall'],
  ['c++(2) has no power', 'Golem has no power'],
])('puts names for the ids in "%s"', (text, named) => {
  expect(withNames(text, NAMES)).toBe(named);
});
