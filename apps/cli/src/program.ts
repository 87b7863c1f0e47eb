import { availableParallelism } from 'node:os';
import { MAX_RUNS, SKALD_VERSION } from '@skald/server/about';
import { Command, Option } from 'commander';
import {
  CONTENT_FLAG,
  DEFAULT_RUNS,
  inches,
  JSON_FLAG,
  KEY_FLAG,
  RULEBOOK_FLAG,
  RULES_VERSION_FLAG,
  RULESET_FLAG,
  VIEW_FLAG,
  wholeNumber,
  withStoreOptions,
} from './flags';
import { lazily } from './lazily';
import { addLiveCommands } from './live-program';

const DEMO_SCENARIO = 'crypt-ambush';
/** With it the demo's scenario shows a combo, a zone and loot. A test holds it to that. */
const DEMO_SEED = 'skald';

const OVER_RULEBOOK = 'lay the folder over this rulebook, rather than over the default content';

/** Every command, with its arguments and flags. */
export function createProgram(): Command {
  const skald = new Command('skald')
    .description('An event-sourced combat backend for turn-based games')
    .version(SKALD_VERSION)
    .enablePositionalOptions()
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();

  withStoreOptions(skald.command('serve'))
    .description('run the server')
    .option('--port <port>', '0 picks a free one (SKALD_PORT, 3000)', wholeNumber(0, 65_535))
    .option('--host <address>', 'the address to listen on (SKALD_HOST, 127.0.0.1)')
    .option(...CONTENT_FLAG)
    .action(lazily(() => import('./commands/serve.ts')));

  skald
    .command('demo')
    .description('play a fight through the HTTP API of a throwaway server, then replay and verify it')
    .argument('[scenario]', 'a ready-made set-up', DEMO_SCENARIO)
    .option('--seed <text>', 'another seed gives another fight', DEMO_SEED)
    .option('--socket', 'send the commands over the WebSocket')
    .option(...RULEBOOK_FLAG)
    .option(...RULES_VERSION_FLAG)
    .option(...CONTENT_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/demo.ts')));

  withStoreOptions(skald.command('replay'))
    .description('print a fight as prose, or its state at a version')
    .argument('<battle>', "a battle's id, or an export file")
    .option('--version <n>', 'print the state just after this event', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option(...VIEW_FLAG)
    .option(JSON_FLAG[0], 'print the latest state, rather than prose')
    .action(lazily(() => import('./commands/replay.ts')));

  withStoreOptions(skald.command('verify'))
    .description('audit a stored battle, or an export with no server')
    .argument('[battle]', "a battle's id, or an export file")
    .addOption(new Option('--all', 'every battle in the store').conflicts(['receipt', 'seen']))
    .option(...KEY_FLAG)
    .option('--receipt <file>', 'a receipt that the log must agree with')
    .option('--seen <file>', 'the envelopes that a seat kept, which the log and the rules must agree with')
    .option('--team <id>', 'whose they are: a team, or spectators')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/verify.ts')));

  withStoreOptions(skald.command('export'))
    .description('write a battle and its content to standard output')
    .argument('<id>', "a battle's id")
    .option(...VIEW_FLAG)
    .addOption(
      new Option('--evidence', 'as it is stored, even if it is damaged, and unsigned').conflicts('view'),
    )
    .action(lazily(() => import('./commands/export.ts')));

  withStoreOptions(skald.command('import'))
    .description('verify an export of a closed battle, and store it')
    .argument('<file>', 'an export')
    .option(...KEY_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/import.ts')));

  const content = skald.command('content').description('work with content');
  content
    .command('check')
    .description(
      "lay a folder over the games' own content, report every problem, and print what the result holds",
    )
    .argument('<folder>')
    .option('--content <folder>', 'content to lay under it, as for simulate --compare')
    .option(RULEBOOK_FLAG[0], OVER_RULEBOOK)
    .option('--strict', 'fail on warnings too')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/content.ts')));

  withStoreOptions(content.command('upload'))
    .description("lay a folder over the server's own content, store the result, and print its hash")
    .argument('<folder>')
    .option(RULEBOOK_FLAG[0], OVER_RULEBOOK)
    .option(...CONTENT_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/upload-content.ts')));

  withStoreOptions(content.command('current'))
    .description('show which content new battles and characters get, or change it on every server')
    .argument('<ruleset>', "a ruleset's id")
    .argument('[hash]', "an upload's hash, or an earlier one to go back to")
    .option(RULEBOOK_FLAG[0], 'a rulebook to make current, in place of a hash')
    .option('--reason <text>', 'kept in the event')
    .option(...CONTENT_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/current-content.ts')));

  skald
    .command('rulebooks')
    .description('list the rulebooks that --rulebook may name')
    .option(...CONTENT_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/rulebooks.ts')));

  skald
    .command('army')
    .description('read a wargame army list')
    .argument('<file>', 'list text, an Army Forge export or book, or the native JSON')
    .option(...RULEBOOK_FLAG)
    .option(...CONTENT_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/army.ts')));

  skald
    .command('matchups')
    .description('compute the exact odds of each unit of one wargame list against each of another')
    .argument('<attackers>', 'a file with a list, as for army')
    .argument('<defenders>', 'another')
    .option('--distance <inches>', 'for the shot, and before the charge', inches)
    .option('--cover', 'the defenders stand in cover')
    .option(...RULEBOOK_FLAG)
    .option(...CONTENT_FLAG)
    .option(...JSON_FLAG)
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .action(lazily(() => import('./commands/matchups.ts')));

  withStoreOptions(skald.command('odds'))
    .description('compute the exact odds of one attack, with no server')
    .argument('<file>', 'the body of POST /v1/odds; one that names a battle needs the store')
    .option(...RULEBOOK_FLAG)
    .option(...CONTENT_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/odds.ts')));

  skald
    .command('simulate')
    .description('let the bots play an encounter many times, with no server')
    .argument('<encounter>', "a scenario's id, or a file with {ruleset, setup} or {scenario}")
    .option('--runs <n>', `how many times (${DEFAULT_RUNS})`, wholeNumber(1, MAX_RUNS))
    .option('--seed <text>', 'the same seed gives the same report')
    .option('--workers <n>', 'worker threads', wholeNumber(1, 256), availableParallelism())
    .option('--compare <folder>', 'run it again with this content, and show what changes')
    .option(...RULEBOOK_FLAG)
    .option(...RULES_VERSION_FLAG)
    .option(...CONTENT_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/simulate.ts')));

  withStoreOptions(skald.command('projections').description('manage the read models').command('rebuild'))
    .description('empty the read models and build them again from the events; servers may keep running')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/projections.ts')));

  withStoreOptions(skald.command('stalled'))
    .description('list the battles that have a turn or rewards which keep failing, with the cause')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/stalled.ts')));

  addLiveCommands(skald);
  for (const command of leavesOf(skald)) command.option(...RULESET_FLAG);

  skald
    .command('new')
    .description('write a TypeScript project with a small game and its tests')
    .argument('<folder>', "a new or empty folder, whose name becomes the game's id")
    .option(
      '--skald <dependency>',
      'where the project gets Skald, such as a git URL (a packed copy of this one)',
    )
    .action(lazily(() => import('./commands/new.ts')));

  return skald;
}

function leavesOf(command: Command): Command[] {
  return command.commands.length === 0 ? [command] : command.commands.flatMap(leavesOf);
}
