import { InvalidArmy } from './army-problem';
import { quote } from './list-entries';

const TOKEN = /\s+|\/\/.*|\/\*[^]*?(?:\*\/|$)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}[\]:,]|[^\s{}[\]:,"]+/g;
const IGNORED = /^(\s|\/[/*])/;

type Awaited =
  'a value' | 'a field name in double quotes' | 'a colon' | 'a comma or a closing bracket' | 'the end';

/** Reads JSON that may have comments and trailing commas. A fault is reported with its line, which `JSON.parse` does not give. */
export function readJsonText(text: string): { value: unknown } | InvalidArmy {
  const strict = parsed(text);
  if (strict) return strict;

  const kept: string[] = [];
  const closers: string[] = [];
  let awaited: Awaited = 'a value';
  const fault = (offset: number, found: string): InvalidArmy =>
    new InvalidArmy([
      {
        line: text.slice(0, offset).split(/\r\n?|\n/).length,
        message: `expected ${awaited} in the JSON, not ${found}`,
      },
    ]);
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (IGNORED.test(token)) continue;
    const next = advance(awaited, token, kept.at(-1), closers);
    if (!next) return fault(index, quote(token));
    if ((token === '}' || token === ']') && kept.at(-1) === ',') kept.pop();
    kept.push(token);
    awaited = next;
  }
  return parsed(kept.join('')) ?? fault(text.trimEnd().length, 'the end of the text');
}

/** What comes after this token, or nothing if it has no place here. */
function advance(
  awaited: Awaited,
  token: string,
  previous: string | undefined,
  closers: string[],
): Awaited | undefined {
  const afterValue = (): Awaited => (closers.length > 0 ? 'a comma or a closing bracket' : 'the end');
  const nextItem = (): Awaited => (closers.at(-1) === '}' ? 'a field name in double quotes' : 'a value');
  if (token === closers.at(-1) && awaited !== 'a colon' && previous !== ':') {
    closers.pop();
    return afterValue();
  }
  switch (awaited) {
    case 'a value':
      if (token !== '{' && token !== '[') return parsed(token) && afterValue();
      closers.push(token === '{' ? '}' : ']');
      return nextItem();
    case 'a field name in double quotes':
      return token.startsWith('"') && parsed(token) ? 'a colon' : undefined;
    case 'a colon':
      return token === ':' ? 'a value' : undefined;
    case 'a comma or a closing bracket':
      return token === ',' ? nextItem() : undefined;
    case 'the end':
      return undefined;
  }
}

function parsed(text: string): { value: unknown } | undefined {
  try {
    return { value: JSON.parse(text) as unknown };
  } catch {
    return undefined;
  }
}
