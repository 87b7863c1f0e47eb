import { withEntry } from './patch-text';

const MONSTERS = { name: 'monsters', idField: 'id', files: [] };
const CORE = { name: 'core', idField: 'id', mapValueField: 'value', files: [] };
const orc = { health: 40, id: 'orc' };

it('puts an entry first, where it is in view, with its id at its head', () => {
  const text = withEntry(withEntry('', MONSTERS, { id: 'imp' })!, MONSTERS, orc)!;
  expect(JSON.stringify(JSON.parse(text))).toBe('{"monsters":[{"id":"orc","health":40},{"id":"imp"}]}');
});

it('writes a kind that files hold as a map', () => {
  const text = withEntry('{"core": {"a": 1}}', CORE, { id: 'b', value: false })!;
  expect(JSON.parse(text)).toEqual({ core: { a: 1, b: false } });
});

it('leaves an entry that is there as it was edited', () => {
  const text = '{"monsters": [{"id": "Orc", "health": 1}]}';
  expect(withEntry(text, MONSTERS, orc)).toBe(text);
});

it.each(['// Mine\n{}', '[]', '{"monsters": 1}'])('does not write over %j', (text) => {
  expect(withEntry(text, MONSTERS, orc)).toBeUndefined();
});
