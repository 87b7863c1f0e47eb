import { formatPath, plural } from '@skald/engine/rules';
import { WARGAME_LIMITS } from '../limits';
import { readCount } from '../rules/rule-name';
import type { Army, ArmyUnit, Profile } from './army';
import { originOf } from './army-problem';
import type { ArmyDraft, ArmyProblem } from './army-problem';
import { withoutChatMarks } from './chat-marks';
import { listsWeapons, Misread, quote, readRuleList, readWeaponList } from './list-entries';
import type { Kit } from './list-entries';
import { readHeader } from './list-header';
import type { ListHeader } from './list-header';

const LONGEST_LINE = 4000;
const MOST_PROBLEMS = 100;
const UNIT_EXAMPLE = 'Wardens [5] Q4+ D4+ | 150pts | Fast, Tough(3)';
const STATISTICS = /\[ ?(\d+) ?\] ?Q ?(\d+) ?\+? ?D ?(\d+) ?\+?$/i;
const POINTS = /^(\d{1,3}(?:[,. ]\d{3})+|\d+) ?(?:pts?|points)\.?$/i;
const JOINED = /^[|#]? ?joined to ?:?$/i;

interface Entry {
  readonly line: number;
  readonly copies: number;
  readonly statistics: Omit<Profile, 'rules' | 'weapons'>;
  readonly kit: Kit;
  hasWeaponLine: boolean;
  /** The line of the `Joined to:` that follows it. */
  joinsAt?: number;
}

/** Reads the text that Army Forge shares. A line that cannot be read is reported, and the rest still is. */
export function readListText(text: string): ArmyDraft {
  const reader = new ListReader();
  for (const [index, line] of text.split(/\r\n|[\n\r\u2028\u2029]/).entries()) {
    if (reader.shouldStop()) break;
    reader.read(cleanLine(line), index + 1);
  }
  return reader.finish();
}

/** Undoes what word processors and web pages do to pasted text. */
function cleanLine(line: string): string {
  return line
    .normalize('NFC')
    .replace(/[\u200b\u200e\u200f\u2060\ufeff\u00ad]/g, '')
    .replace(/[“”„‟″＂]/g, '"')
    .replace(/[‘’′]/g, "'")
    .replace(/\s+/g, ' ')
    .trim();
}

class ListReader {
  private readonly entries: Entry[] = [];
  private readonly problems: ArmyProblem[] = [];
  private readonly warnings: string[] = [];
  private readonly lines = new Map<unknown, number>();
  private unitsRead = 0;
  private header: ListHeader | undefined;
  /** The lines that belong to a unit which could not be read are not faults of their own. */
  private isInBrokenUnit = false;

  shouldStop(): boolean {
    return (
      this.problems.length >= MOST_PROBLEMS ||
      this.unitsRead > WARGAME_LIMITS.unitsPerSide * (WARGAME_LIMITS.heroesPerUnit + 1)
    );
  }

  read(written: string, line: number): void {
    try {
      if (written.length > LONGEST_LINE) {
        throw new Misread(`expected a line of at most ${LONGEST_LINE} characters`);
      }
      const text = withoutChatMarks(written);
      if (text === '') return;
      if (/~~.+~~/.test(text)) {
        this.isInBrokenUnit = true;
        throw new Misread('expected nothing to be struck out; remove the text, or the ~~ round it');
      }
      if (text.startsWith('++')) this.readHeader(text);
      else if (JOINED.test(text)) this.readJoin(line);
      else if (text.includes('|') || /\[ ?\d+ ?\] ?Q/i.test(text) || !text.includes('(')) {
        this.readUnit(text, line);
      } else this.readWeapons(text, line);
    } catch (error) {
      if (!(error instanceof Misread)) throw error;
      this.problems.push({ line, message: error.message });
    }
  }

  finish(): ArmyDraft {
    const { problems, lines, header, warnings } = this;
    const units: ArmyUnit[] = [];
    let heroes: Profile[] = [];
    for (const { line, copies, statistics, kit, joinsAt } of this.entries) {
      const profile = {
        ...statistics,
        ...(kit.rules.length > 0 && { rules: kit.rules }),
        ...(kit.weapons.length > 0 && { weapons: kit.weapons }),
      };
      for (let copy = 0; copy < copies; copy++) {
        // Of several units on one line, the first is the one that is joined.
        const isJoined = joinsAt === undefined && copy === 0 && heroes.length > 0;
        const made = { ...profile, ...(isJoined && { heroes }) };
        lines.set(made, line);
        (joinsAt === undefined ? units : heroes).push(made);
      }
      if (joinsAt === undefined) heroes = [];
    }
    const dangling = this.entries.at(-1)?.joinsAt;
    if (dangling !== undefined && !this.isInBrokenUnit) {
      problems.push({ line: dangling, message: 'expected a unit after "Joined to:"' });
    }
    if (units.length === 0 && problems.length === 0) {
      problems.push({ line: 1, message: `expected a unit such as ${UNIT_EXAMPLE}, but the list has none` });
    }
    if (header?.units !== undefined && units.length < header.units) {
      warnings.push(
        `the header gives ${plural(header.units, 'unit')}, but the list has ${units.length}; it may have been cut short`,
      );
    }
    const army: Army = { ...(header?.name && { name: header.name }), units };
    return {
      army,
      problems,
      warnings,
      statedPoints: header?.points,
      items: this.entries.flatMap(({ kit }) => kit.items),
      locate(path, message) {
        const { origin, rest } = originOf(army, path, lines);
        return { line: origin ?? 1, message: `${formatPath(rest)} ${message}`.trim() };
      },
    };
  }

  private readHeader(text: string): void {
    if (this.header || this.entries.length > 0) {
      throw new Misread('expected one list, but another starts here');
    }
    this.header = readHeader(text);
  }

  private readJoin(line: number): void {
    const hero = this.entries.at(-1);
    if (this.isInBrokenUnit) return;
    if (!hero || hero.joinsAt !== undefined) throw new Misread('expected a hero before "Joined to:"');
    hero.joinsAt = line;
  }

  private readUnit(text: string, line: number): void {
    this.isInBrokenUnit = true;
    const [head = '', ...fields] = text.split('|').map((field) => field.trim());
    const statistics = STATISTICS.exec(head);
    const { count: copies = 1, rest: name } = readCount(head.slice(0, statistics?.index));
    if (!statistics || name === '') {
      throw new Misread(`expected a unit such as ${UNIT_EXAMPLE}, not ${quote(text)}`);
    }
    if (copies < 1 || copies > WARGAME_LIMITS.unitsPerSide) {
      throw new Misread(`expected from 1 to ${WARGAME_LIMITS.unitsPerSide} such units, not ${copies}`);
    }
    const [cost = '0pts', rules = '', ...surplus] = fields;
    const points = POINTS.exec(cost)?.[1];
    if (points === undefined) {
      throw new Misread(`expected points such as 150pts after the first |, not ${quote(cost)}`);
    }
    if (surplus.some((field) => field !== '')) {
      throw new Misread(
        `expected the line to end after the rules, not to go on with ${quote(surplus.join('|'))}`,
      );
    }

    const kit: Kit = { rules: [], weapons: [], items: [] };
    const [size = 0, quality = 0, defense = 0] = statistics.slice(1).map(Number);
    for (const rule of readRuleList(rules, size, kit)) {
      this.warnings.push(
        `${name}: ${rule} is read as one model's, since the line counts its rules; for all, write ${size}x ${rule}`,
      );
    }
    // Rules that every model has are kept without their count, so that equal units come out equal.
    kit.rules.forEach((rule, index) => {
      if (readCount(rule).count === size) kit.rules[index] = readCount(rule).rest;
    });
    this.unitsRead += copies;
    this.entries.push({
      line,
      copies,
      statistics: { name, size, quality, defense, points: Number(points.replace(/\D/g, '')) },
      kit,
      hasWeaponLine: false,
    });
    this.isInBrokenUnit = false;
  }

  private readWeapons(text: string, line: number): void {
    const entry = this.isInBrokenUnit ? undefined : this.entries.at(-1);
    if (!this.isInBrokenUnit && (!entry || entry.hasWeaponLine || entry.joinsAt !== undefined)) {
      const found = listsWeapons(text) ? 'weapons that belong to no unit' : quote(text);
      throw new Misread(`expected a unit such as ${UNIT_EXAMPLE}, not ${found}`);
    }
    const kit: Kit = { rules: [], weapons: [], items: [] };
    readWeaponList(text, kit);
    for (const weapon of kit.weapons) this.lines.set(weapon, line);
    if (!entry) return;
    entry.kit.weapons.push(...kit.weapons);
    // A line that ends in a comma was wrapped.
    entry.hasWeaponLine = !text.endsWith(',');
  }
}
