import { checkShape, gapSchema, JsonSource } from '@skald/engine/rules';
import type { ShapeProblem } from '@skald/engine/rules';
import { z } from 'zod';
import { WARGAME_LIMITS } from '../limits';
import type { WargameContent } from '../rules/content';
import { armySchema, modelCountOf, pointsOf } from './army';
import type { Army } from './army';
import { readArmyBook, withKnownSpells } from './army-book';
import { armyBookFileSchema } from './army-book-file';
import { readArmyForge } from './army-forge';
import { armyForgeFileSchema } from './army-forge-file';
import type { HeroTest } from './army-forge-price';
import { formatArmyProblem, InvalidArmy, problemAt } from './army-problem';
import type { ArmyDraft, ArmyProblem } from './army-problem';
import { faultsOf, sizeFaultsOf, unknownRulesOf, warningsAbout } from './check-army';
import { gapsOf } from './gaps';
import { readListText } from './list-text';

export const importedArmySchema = z
  .object({
    army: armySchema,
    points: z.int(),
    unitCount: z.int().describe('A combined pair is one unit, and so is a unit with its heroes'),
    modelCount: z.int(),
    unknownRules: z.array(z.string()).describe('They stay in the army, and do nothing'),
    gaps: z.array(gapSchema).describe('For each unit, what is not played as it is written'),
    warnings: z.array(z.string()),
  })
  .meta({ id: 'WargameImportedArmy' });
export type ImportedArmy = z.infer<typeof importedArmySchema>;

/** As chat windows put round a pasted list. Its line is left empty, so that the others keep their numbers. */
const CODE_FENCE = /^[ \t]*```\w*[ \t]*$/gm;

const SAVE_FILE_ADVICE =
  'this is an Army Forge save file, which holds no statistics; use "Share as Text", or the JSON export that has the loadout of each unit';

/** Reads list text, Army Forge's JSON export, one of its books or the native form. A string may hold any of them. */
export function importArmy(input: string | object, content: WargameContent): ImportedArmy | InvalidArmy {
  const makesHero: HeroTest = (rule) => content.rulebook.effectsOf(rule).some(({ kind }) => kind === 'join');
  const read = checkedDraftOf(input, (army) => faultsOf(army, content), makesHero);
  if (read instanceof InvalidArmy) return read;

  const army = read.isBook ? withKnownSpells(read.army, content.rulebook) : read.army;
  const points = army.units.reduce((total, unit) => total + pointsOf(unit), 0);
  const { statedPoints = points, items = [] } = read;
  return {
    army,
    points,
    unitCount: army.units.length,
    modelCount: army.units.reduce((total, unit) => total + modelCountOf(unit), 0),
    unknownRules: unknownRulesOf(army, content),
    gaps: gapsOf(army, content),
    warnings: [
      ...(statedPoints === points
        ? []
        : [`the list gives its total as ${statedPoints} points, but its units come to ${points}`]),
      ...(read.warnings ?? []),
      ...(army.unplayedSpells ?? []).map(({ name, cause }) => `the spell ${name} is left out: ${cause}`),
      ...warningsAbout(army, content),
      ...[...new Set(items)]
        .filter((name) => content.rulebook.knows(name))
        .map((name) => `${name}(…) is read as an item, which gives only the rules in its brackets`),
    ],
  };
}

/** For a request's schema: a list that cannot be read, or is past a limit, is as malformed as such native JSON is. */
export function checkListForm(list: string | object, context: z.RefinementCtx, path: string[] = []): void {
  if (context.issues.length > 0) return;
  const read = checkedDraftOf(list, sizeFaultsOf, () => false);
  for (const problem of read instanceof InvalidArmy ? read.problems : []) {
    context.addIssue({ code: 'custom', path, message: `is not a valid list: ${formatArmyProblem(problem)}` });
  }
}

function checkedDraftOf(
  input: string | object,
  faultsIn: (army: Army) => readonly ShapeProblem[],
  makesHero: HeroTest,
): ArmyDraft | InvalidArmy {
  const draft = typeof input === 'string' ? draftOfText(input, makesHero) : draftOfJson(input, makesHero);
  if (draft instanceof InvalidArmy) return draft;

  const checked = checkShape(armySchema, draft.army);
  const faults = checked.ok ? faultsIn(checked.value) : checked.problems;
  // A list none of whose units could be read has been told so already.
  const isEmpty = draft.problems.length > 0 && draft.army.units.length === 0;
  const problems = [
    ...draft.problems,
    ...(isEmpty ? [] : faults).map(({ path, message }) => draft.locate(path, message)),
  ];
  if (!checked.ok || problems.length > 0) return new InvalidArmy(inOrder(problems));
  return { ...draft, army: checked.value };
}

function draftOfText(written: string, makesHero: HeroTest): ArmyDraft | InvalidArmy {
  if (written.length > WARGAME_LIMITS.listLength) {
    return new InvalidArmy([
      { line: 1, message: `expected at most ${WARGAME_LIMITS.listLength} characters` },
    ]);
  }
  const text = written.replace(/^\ufeff+/, '').replace(CODE_FENCE, '');
  // A unit's name may start with a bracket too, but not with a bracket and then a quote or a brace.
  if (!/^(\{|\[\s*[{"\]]|\/[/*])/.test(text.trimStart())) return readListText(text);
  const json = jsonIn(text);
  return json instanceof InvalidArmy ? json : draftOfJson(json, makesHero);
}

/** The native parser is much the quicker, but takes no comments and gives no line for a fault. */
function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const source = new JsonSource(text);
    const { problem } = source;
    return problem ? new InvalidArmy([{ line: problem.line, message: problem.message }]) : source.value();
  }
}

function draftOfJson(value: unknown, makesHero: HeroTest): ArmyDraft | InvalidArmy {
  if (!isRecord(value)) return new InvalidArmy([problemAt([], 'expected an object with a list of "units"')]);
  if ('list' in value && !('units' in value)) return new InvalidArmy([problemAt([], SAVE_FILE_ADVICE)]);
  const units = Array.isArray(value.units) ? value.units.filter(isRecord) : [];
  if (units.some((unit) => 'loadout' in unit || 'selectionId' in unit)) {
    return draftOfFile(value, armyForgeFileSchema, (file) => readArmyForge(file, makesHero));
  }
  if ('upgradePackages' in value || units.some(isBookUnit)) {
    return draftOfFile(value, armyBookFileSchema, readArmyBook);
  }
  return { army: value as Army, problems: [], locate: problemAt };
}

function draftOfFile<File>(
  value: object,
  schema: z.ZodType<File>,
  read: (file: File) => ArmyDraft,
): ArmyDraft | InvalidArmy {
  const file = checkShape(schema, value);
  if (!file.ok) return new InvalidArmy(file.problems.map(({ path, message }) => problemAt(path, message)));
  // These files may hold any other field, so this one would be passed over and other rules played.
  if ('rulebook' in value) {
    return new InvalidArmy([
      problemAt(['rulebook'], 'is no part of a list; give it beside the list, or in the query of an import'),
    ]);
  }
  return read(file.value);
}

/** A `cost` alone is more likely a native unit's `points` by the wrong name. */
function isBookUnit(unit: Record<string, unknown>): boolean {
  return (
    'cost' in unit &&
    ('items' in unit || 'upgrades' in unit || (Array.isArray(unit.rules) && unit.rules.some(isRecord)))
  );
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** By line, and once each: the units of a `3x` line share their faults. */
function inOrder(problems: readonly ArmyProblem[]): ArmyProblem[] {
  const distinct = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
  return [...distinct.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}
