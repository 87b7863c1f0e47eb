import { duel, DUEL_FILE } from '../testing/duel';
import { formatContentProblem } from './content-problem';
import { loadContent } from './load-content';

function load(body: string | Uint8Array, path = 'weapons.json') {
  const { content, problems } = loadContent(duel, [[DUEL_FILE], [{ path, body }]]);
  return {
    hash: content?.hash,
    weapons: content?.document.definitions.weapons,
    problems: problems.map(formatContentProblem),
  };
}

const CLEAN = `{
  "weapons": [
    { "id": "maul", "name": "Mjölnir", "damage": "2d6+1", "weight": 9, "twoHanded": true, "grip": "UnderHand" }
  ],
  "nicknames": { "hammer": "maul" }
}`;

describe('content as people save it', () => {
  const utf16 = (text: string) => Buffer.from(text, 'utf16le');

  it.each([
    ['a byte-order mark', Buffer.from(`\ufeff${CLEAN}`)],
    ['UTF-16', utf16(`\ufeff${CLEAN}`)],
    ['big-endian UTF-16', utf16(`\ufeff${CLEAN}`).swap16()],
    ['UTF-16 with no mark', utf16(CLEAN)],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['comments', `// Ours\n${CLEAN.replace('"weight"', '/* heavy */ "weight"')}`],
    ['trailing commas', CLEAN.replace('"UnderHand" }', '"UnderHand", },')],
    [
      'other letter cases',
      CLEAN.replace(/"(weapons|id|maul|twoHanded|UnderHand|hammer|2d6\+1)"/g, (word) => word.toUpperCase()),
    ],
    ['padded strings', CLEAN.replace(/"(maul|Mjölnir|UnderHand|name)"/g, '" $1 "')],
    ['numbers and booleans in quotes', CLEAN.replace('9', '"9"').replace('true', '"True"')],
    ['null for an optional field', CLEAN.replace('"weight"', '"pairedWith": null, "weight"')],
    ["a field's other name", CLEAN.replace('"damage"', '"damageDice"')],
    ['spaced dice', CLEAN.replace('2d6+1', '1 + 2D6')],
    ['decomposed accents', CLEAN.normalize('NFD')],
    ['a $schema', CLEAN.replace('{', '{ "$schema": "x",')],
  ])('gives the same hash with %s', (_, body) => {
    expect(load(body)).toEqual({
      ...load(CLEAN),
      problems: [],
      hash: expect.stringMatching(load(CLEAN).hash!),
    });
  });

  it('lays entries over earlier ones by id, keeping inherited fields and filling in defaults', () => {
    expect(load('{"weapons": [{"id": "AXE", "damage": 7}]}').weapons).toEqual([
      { id: 'axe', name: '', damage: '7', weight: 7, twoHanded: false, grip: 'OverHand' },
      { id: 'sword', name: '', damage: '1d8', weight: 1, twoHanded: false, grip: 'OverHand' },
    ]);
  });
});

describe('content problems', () => {
  it('reports every error at once, with file, line and path', () => {
    const { hash, problems } = load(`{"weapons": [
      {"id": "club"},
      {"id": "pike", "damage": "101d6",
       "weight": 101},
      {"id": "PIKE", "damage": "1d6", "weight": "1,5"},
      {"id": "bow", "damage": "1d6", "weight": 1, "Weight": 2, "pairedWith": "club"}
    ]}`);
    expect(hash).toBeUndefined();
    expect(problems).toEqual([
      'weapons.json:2: error: weapons[0].damage is required',
      'weapons.json:3: error: weapons[1].damage "101d6" is not dice: an expression rolls at most 100 dice',
      'weapons.json:4: error: weapons[1].weight must be at most 100, not 101',
      'weapons.json:5: error: weapons[2].id "pike" is defined already, at weapons.json:3',
      'weapons.json:5: error: weapons[2].weight must be a number, not "1,5"',
      'weapons.json:6: error: weapons[3].weight is given twice',
    ]);
  });

  it('warns of unknown fields, values and references with the nearest name, and loads', () => {
    const { hash, problems } = load(
      '{"weapons": [{"id": "bow", "damage": "1d6",\n"wieght": 2,\n"grip": "UnderHund",\n"pairedWith": "swrod"}]}',
    );
    expect(hash).toBe(load('{"weapons": [{"id": "bow", "damage": "1d6"}]}').hash);
    expect(problems).toEqual([
      'weapons.json:2: warning: weapons[0].wieght is not a known field (did you mean "weight"?); it is ignored',
      'weapons.json:3: warning: weapons[0].grip "UnderHund" is not known (did you mean "UnderHand"?); it is read as OverHand',
      'weapons.json:4: warning: weapons[0].pairedWith names the undefined weapon "swrod" (did you mean "sword"?); it is left out',
    ]);
  });

  it('does not call an id undefined while a file that may define it cannot be read', () => {
    const broken = { path: 'a/weapons.json', body: '{"weapons": [{"id": "arrow" "damage": "1"}]}' };
    const user = {
      path: 'b/weapons.json',
      body: '{"weapons": [{"id": "bow", "damage": "1", "pairedWith": "arrow"}]}',
    };
    expect(loadContent(duel, [[DUEL_FILE], [broken, user]]).problems.map(formatContentProblem)).toEqual([
      'a/weapons.json:1: error: expected a comma before this',
    ]);
  });

  it('warns of an unknown file', () => {
    expect(load('{}', 'weapon.json').problems).toEqual([
      'weapon.json:1: warning: this is not a content file (did you mean "weapons.json"?); it is ignored',
    ]);
  });

  it.each([
    ['', ':1: error: the file is empty'],
    ['{"weapons": [\n{"id": "a"}\n{"id": "b"}]}', ':3: error: expected a comma before this'],
    ['{\n“weapons”: []}', ':2: error: “weapons” needs straight double quotes'],
    ['{"weapons": [\n{"id": "a", "twoHanded": True}]}', ':2: error: True is not JSON'],
    ['```json\n{"weapons": []}\n```', ':1: error: this line is a Markdown code fence'],
    ['{"weapons": [', 'a closing ] is missing'],
    ['[]', ':1: error: expected an object'],
    ['{"weapons": {}}', 'weapons must be a list'],
    ['{"arms": []}', 'the file has no "weapons" or "nicknames"'],
    ['{"weapons": [{"id": "a", "name": "\\u0000", "damage": "1"}]}', 'weapons[0].name holds a NUL'],
    ['{"nicknames": {"__proto__": "axe"}}', 'is not a valid id'],
    ['['.repeat(100_000), 'nested too deeply'],
    [Buffer.from(CLEAN, 'latin1'), ':3: error: this line is not valid UTF-8'],
  ])('stops at unreadable file %#, with the cause', (body, message) => {
    expect(load(body)).toMatchObject({
      hash: undefined,
      problems: expect.arrayContaining([expect.stringContaining(message)]),
    });
  });

  it('stops at 10,000 problems, and says so first', () => {
    const { hash, problems } = load(JSON.stringify({ weapons: Array(50_000).fill({}) }));
    expect([hash, problems.length, problems[0]]).toEqual([
      undefined,
      10_001,
      'weapons.json:1: error: reading stops here, after 10000 problems',
    ]);
  });

  it('quotes only the start of a very long name', () => {
    const [problem] = load(`{"weapons": [], "${'k'.repeat(100_000)}": 1}`).problems;
    expect(problem).toContain(`: ${'k'.repeat(128)}… is not a known field`);
  });

  it('keeps control characters in a message from reaching a terminal', () => {
    expect(load('{"weapons": [], "\\u001b[2J": 1}').problems[0]).toContain('\\u001b[2J is not a known field');
  });
});
