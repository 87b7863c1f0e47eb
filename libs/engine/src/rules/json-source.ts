import { findNodeAtLocation, getNodeValue, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import type { Node, ParseError } from 'jsonc-parser';
import type { Path } from './shape';

export interface SyntaxProblem {
  readonly line: number;
  readonly message: string;
  /** The text simply stops, as a file that was cut short does. */
  readonly isAtEnd: boolean;
}

const CAUSES: Readonly<Record<string, string>> = {
  InvalidNumberFormat: 'this number is not written as JSON writes numbers',
  PropertyNameExpected: 'expected a field name in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected a colon after the field name',
  CommaExpected: 'expected a comma before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end of the JSON',
  UnexpectedEndOfComment: 'a /* comment is never closed',
  UnexpectedEndOfString: 'a string has no closing quote',
  UnexpectedEndOfNumber: 'a number is cut short',
  InvalidUnicode: 'a \\u escape needs four hex digits',
  InvalidEscapeCharacter: 'a backslash in a string must be written \\\\',
  InvalidCharacter: 'a string holds a tab or another control character',
};

const OPTIONS = { allowTrailingComma: true };

class Fault extends Error {
  constructor(readonly first: ParseError) {
    super();
  }
}

function stopAtFault(error: ParseError['error'], offset: number, length: number): never {
  throw new Fault({ error, offset, length });
}

/** A JSON text with comments and trailing commas allowed, which knows the line of each of its parts. */
export class JsonSource {
  readonly root: Node | undefined;
  /** Only the first, since the rest usually follow from it. */
  readonly problem: SyntaxProblem | undefined;
  private readonly text: string;
  private readonly lineStarts: number[];

  constructor(text: string) {
    this.text = text.replace(/^\ufeff/, '');
    this.lineStarts = [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    try {
      // Left to itself the parser reads on past a fault, which for a large file of junk takes seconds.
      visit(this.text, { onError: stopAtFault }, OPTIONS);
      this.root = parseTree(this.text, undefined, OPTIONS);
    } catch (error) {
      if (error instanceof RangeError) {
        this.problem = { line: 1, message: 'the JSON is nested too deeply', isAtEnd: false };
        return;
      }
      if (!(error instanceof Fault)) throw error;
      const { first } = error;
      const isAtEnd = first.offset + first.length >= this.text.trimEnd().length;
      this.problem = { line: this.lineOf(first), message: this.explain(first), isAtEnd };
    }
  }

  value(): unknown {
    // Through JSON again, for ordinary objects: the parser's have no prototype.
    return this.root && JSON.parse(JSON.stringify(getNodeValue(this.root)));
  }

  /** The line of the value at `path`, or of the nearest value around it. */
  lineAt(path: Path): number {
    const node = this.root && findNodeAtLocation(this.root, [...path]);
    if (node) return this.lineOf(node);
    return path.length > 0 ? this.lineAt(path.slice(0, -1)) : 1;
  }

  lineOf({ offset }: { offset: number }): number {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  textOf({ offset, length }: { offset: number; length: number }): string {
    return this.text.slice(offset, offset + length);
  }

  private explain(error: ParseError): string {
    if (this.text.trim() === '') return 'the file is empty';
    const cause = CAUSES[printParseErrorCode(error.error)];
    if (cause) return cause;
    const found = this.textOf(error).slice(0, 40);
    if (/^['‘’“”]/.test(found)) return `${found} needs straight double quotes`;
    if (found.startsWith('```')) {
      return 'this line is a Markdown code fence; remove it, and the one that closes it';
    }
    if (found.startsWith('#')) return 'a comment starts with //, not #';
    if (/^\s/.test(found)) {
      return 'there is a special space here, such as a non-breaking one; use a plain space';
    }
    return `${found} is not JSON; text goes in double quotes, and true, false and null in lower case`;
  }
}
