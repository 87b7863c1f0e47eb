import { Option } from 'commander';
import type { Command } from 'commander';
import { CONTENT_FLAG, JSON_FLAG, METADATA_FLAG, RULEBOOK_FLAG, withStoreOptions } from './flags';
import { lazily } from './lazily';

function trueOrFalse(flag: string, description: string): Option {
  return new Option(`${flag} [true|false]`, description).choices(['true', 'false']).preset('true');
}

const TYPE_FLAG = [
  '--type <types>',
  'only events of these types, separated by commas; may be repeated',
  (types: string, earlier?: string): string => (earlier === undefined ? types : `${earlier},${types}`),
] as const;
const ofPractice = (): Option =>
  trueOrFalse('--practice', 'only the events of practice battles and forks, or only the others');

/** The commands for running a live game. Each works on the store itself, beside any servers. */
export function addLiveCommands(skald: Command): void {
  addReports(skald.command('report').description('sum up many battles'));
  addWebhooks(skald.command('webhooks').description('manage the webhooks that the servers deliver'));

  withStoreOptions(skald.command('rerun'))
    .description('play ended battles again with a patch, and say what it would have changed')
    .argument('[battle]', "a battle's id, or an export file")
    .option('--all', 'every ended battle in the store')
    .addOption(trueOrFalse('--practice', 'with --all: only practice battles and forks, or only the others'))
    .option('--content <folder>', 'the patch; without one, nothing should differ')
    .option(RULEBOOK_FLAG[0], 'play them by this rulebook, with any patch laid over it')
    .addOption(
      new Option(
        '--over <base>',
        "what the patch is laid over: each battle's own content, or as a server would the games'",
      )
        .choices(['battle', 'games'])
        .default('battle'),
    )
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/rerun.ts')));

  withStoreOptions(skald.command('feed'))
    .description('print the events of all battles and characters, each with its context, as lines of JSON')
    .option(...TYPE_FLAG)
    .addOption(ofPractice())
    .option('--from <time>', 'only events at or after this date or time')
    .option('--to <time>', 'only events at or before it')
    .addOption(new Option('--order <order>', 'which come first').choices(['oldest', 'newest']))
    .option('--cursor <cursor>', 'begin after this one')
    .action(lazily(() => import('./commands/feed.ts')));

  withBattleFilters(skald.command('battles'))
    .description('list battles, newest first')
    .addOption(trueOrFalse('--practice', 'only practice battles and forks, or only the others'))
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/battles.ts')));

  withStoreOptions(skald.command('characters'))
    .description("list the characters, or print one's ledger")
    .argument('[id]', "a character's id")
    .option('--item <id>', 'in the ledger, only what concerns this item')
    .option('--search <text>', 'in the list, only those with this at the start of their id, or in their name')
    .option('--class <id>', 'in the list, only those of this class')
    .option(...METADATA_FLAG)
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/characters.ts')));

  withStoreOptions(skald.command('simulations'))
    .description("list the simulations that servers have run, or print one's report")
    .argument('[id]', "a simulation's id")
    .option('--setup', 'print the set-up that it played, as a file for `skald simulate`')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/simulations.ts')));

  const erase = skald.command('erase').description('remove something from the store, for good');
  withStoreOptions(erase.command('battle'))
    .description('erase a closed battle')
    .argument('<id>')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/erase-battle.ts')));
  withStoreOptions(erase.command('character'))
    .description('erase a character')
    .argument('<id>')
    .option('--battles', 'and its battles, their forks and its simulations')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/erase-character.ts')));

  withStoreOptions(skald.command('prune'))
    .description(
      'export each battle that closed before a date, verify the file, and only then erase the battle',
    )
    .requiredOption(
      '--before <date>',
      'such as 2025-01-31, which begins at midnight UTC, or a time with its zone',
    )
    .option('--archive <folder>', 'where the exports go')
    .option('--dry-run', 'only list them')
    .option(...JSON_FLAG)
    .action(lazily(() => import('./commands/prune.ts')));
}

function withBattleFilters(command: Command): Command {
  return withStoreOptions(command)
    .option(
      '--search <text>',
      'only battles with this at the start of their id, in their title, or as a value of their metadata',
    )
    .option('--character <id>', 'only battles that this character took part in')
    .option('--game <id>', 'only battles of this ruleset')
    .option('--content-hash <hash>', 'only battles with this content')
    .option(RULEBOOK_FLAG[0], 'only battles with the content that this rulebook has now')
    .option(CONTENT_FLAG[0], "the server's folder, if it has a part in that rulebook (SKALD_CONTENT)")
    .option(...METADATA_FLAG)
    .option('--from <time>', 'only battles created at or after this date or time')
    .option('--to <time>', 'only battles created at or before it')
    .addOption(new Option('--status <status>', 'only such battles').choices(['active', 'ended']))
    .addOption(
      new Option('--origin <origin>', 'only such battles').choices(['created', 'forked', 'imported']),
    )
    .addOption(trueOrFalse('--closed', 'only battles that are closed, or only the others'));
}

function addReports(report: Command): void {
  const filtered = (name: string, description: string): Command =>
    withBattleFilters(report.command(name))
      .description(description)
      .addOption(trueOrFalse('--practice', 'practice battles and forks, in place of the others'))
      .addOption(trueOrFalse('--inherited', "also what came from a fork's parent or an import"))
      .addOption(new Option('--csv', 'print CSV').conflicts('json'))
      .option(...JSON_FLAG)
      .action(lazily(() => import('./commands/report.ts')));

  filtered('dice', "judge the dice of many battles, or with --character one character's own rolls");
  filtered('balance', 'show what wins, what is used and what drops').addOption(
    new Option('--by <field>', 'set patches side by side').choices(['contentHash']),
  );
}

function addWebhooks(webhooks: Command): void {
  const load = (): Promise<typeof import('./commands/webhooks.ts')> => import('./commands/webhooks.ts');
  withStoreOptions(webhooks.command('list'))
    .description('show the position, lag and last failure of each')
    .option(...JSON_FLAG)
    .action(lazily(async () => ({ run: (await load()).list })));
  withStoreOptions(webhooks.command('add'))
    .description('register one, and print its secret')
    .argument('<url>')
    .option(...TYPE_FLAG)
    .addOption(ofPractice())
    .option('--cursor <cursor>', 'begin after this cursor of the feed, rather than now')
    .option(...JSON_FLAG)
    .action(lazily(async () => ({ run: (await load()).add })));
  withStoreOptions(webhooks.command('end'))
    .description('end one')
    .argument('<id>')
    .option(...JSON_FLAG)
    .action(lazily(async () => ({ run: (await load()).end })));
}
