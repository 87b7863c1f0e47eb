import type { Command } from 'commander';
import { readSettings, VARIABLES } from '../../src/settings/settings';

// Flags and settings are checked by code, which cannot be compared. So a release notes which of these values each
// of them took, and later versions must take them too.

const PROBES = [
  ...[0, 1, 256, 1000, 3600, 65_535, 65_536, 1_000_000, Number.MAX_SAFE_INTEGER].map(String),
  ...['debug', 'info', 'warn', 'error', 'silent', 'any text', 'localhost', '::1', './a/folder'],
  ...['sqlite:a.db', 'postgres://db', 'postgresql://db', 'kurrentdb://db', 'kurrentdb+discover://db'],
  ...['http://localhost:8080', 'https://a.example, https://b.example'],
  ...['key=value', '9.5', '12"', '2025-01-01', 'BattleEnded,BattleClosed'],
  ...['k'.repeat(16), 's'.repeat(32), `${'a'.repeat(64)},${'b'.repeat(64)}`],
];

const commandsUnder = (command: Command): Command[] => [command, ...command.commands.flatMap(commandsUnder)];
const wordsOf = (command: Command): string[] =>
  command.parent ? [...wordsOf(command.parent), command.name()] : [];

/** Tells whether a program can parse a command line, without running any command. */
export function parserOf(program: Command): (line: string[]) => boolean {
  const silent = { writeOut: () => undefined, writeErr: () => undefined };
  for (const command of commandsUnder(program)) {
    command.exitOverride().configureOutput(silent);
    if (command.commands.length === 0) command.action(() => undefined);
  }
  return (line) => {
    try {
      program.parse(line, { from: 'user' });
      return true;
    } catch (error) {
      return (error as { exitCode?: number }).exitCode === 0;
    }
  };
}

/** Each command with and without its optional arguments, each flag with each value, and each pair of flags. */
export function commandLinesOf(program: Command): string[][] {
  const isTaken = parserOf(program);
  return commandsUnder(program).flatMap((command) => {
    const { registeredArguments: all, options } = command;
    const mandatory = options.filter((option) => option.mandatory).flatMap(({ long }) => [long!, PROBES[0]]);
    const [bare, full] = [all.filter(({ required }) => required), all].map((given) => [
      ...wordsOf(command),
      ...given.map((argument) => argument.name()),
      ...mandatory,
    ]);
    const uses = options.map(({ long, short, required, optional, argChoices = PROBES }) => {
      const values = [
        ...(required ? [] : [[]]),
        ...(required || optional ? argChoices.map((value) => [value]) : []),
      ];
      const taken = [long, short]
        .filter((flag) => flag !== undefined)
        .flatMap((flag) => values.map((value) => [flag, ...value]))
        .filter((use) => isTaken([...bare, ...use]));
      if (taken.length === 0) throw new Error(`Add a value that ${bare.join(' ')} ${long} takes`);
      return taken;
    });
    const pairs = uses.flatMap(([one], i) => uses.slice(i).map(([other]) => [...one, ...other]));
    return [full, ...[[], ...uses.flat(), ...pairs].map((use) => [...bare, ...use])].filter(isTaken);
  });
}

/** How a variable with this text is read, or undefined if it is refused or is no setting. */
export function readingOf(variable: string, text: string): string | undefined {
  const field = VARIABLES.get(variable);
  try {
    return field && JSON.stringify(readSettings({ [variable]: text })[field] ?? null);
  } catch {
    return undefined;
  }
}

export function settingReadings(): [variable: string, text: string, reading: string][] {
  return [...VARIABLES].flatMap(([variable, field]) => {
    // The empty text gives the default, which for this one depends on the machine.
    return (field === 'simulationWorkers' ? PROBES : ['', ...PROBES]).flatMap((text) => {
      const reading = readingOf(variable, text);
      return reading === undefined ? [] : [[variable, text, reading] as [string, string, string]];
    });
  });
}
