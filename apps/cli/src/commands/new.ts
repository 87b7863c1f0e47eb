import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { rulesetIdSchema } from '@skald/engine';
import { PACKAGE_ROOT, SKALD_VERSION } from '@skald/server/about';
import { create as createTar } from 'tar';
import { rulesetsFrom } from '../rulesets';
import { Refused, say } from '../terminal';

const TEMPLATE = join(PACKAGE_ROOT, 'templates/game');
/** What the template calls the game, and where it gets Skald. */
const PLACEHOLDERS = { id: 'my-game', skald: 'SKALD_DEPENDENCY' };
const PACKED = `vendor/skald-${SKALD_VERSION}.tgz`;

export async function run(folder: string, { skald }: { readonly skald?: string }): Promise<void> {
  const id = await idOf(folder);
  if (
    existsSync(folder) &&
    !(statSync(folder).isDirectory() && readdirSync(folder).every((name) => name === '.git'))
  ) {
    throw new Refused(`${folder} is there already, and is not an empty folder`);
  }
  try {
    writeTemplate(folder, id, skald ?? `file:${PACKED}`);
    if (skald === undefined) await packSkald(join(folder, PACKED));
  } catch (error) {
    throw new Refused(`cannot write the project: ${(error as Error).message}`);
  }
  say(`Wrote the game ${id} in ${folder}. There, run:`, '', '  npm install', '  npm test', '  npm start');
}

async function idOf(folder: string): Promise<string> {
  const id = basename(resolve(folder))
    .toLowerCase()
    .replace(/[\s_.]+/g, '-');
  const isTaken = [...(await rulesetsFrom({ ruleset: [] })).ids, 'skald'].includes(id);
  const flaw = isTaken ? 'is taken' : rulesetIdSchema.safeParse(id).error?.issues[0]?.message;
  if (flaw !== undefined) throw new Refused(`the folder's name becomes the game's id, and "${id}" ${flaw}`);
  return id;
}

function writeTemplate(folder: string, id: string, dependency: string): void {
  for (const entry of readdirSync(TEMPLATE, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const source = join(entry.parentPath, entry.name);
    // npm would leave a `.gitignore` out of the package.
    const target = join(folder, relative(TEMPLATE, source).replace(/^gitignore$/, '.gitignore'));
    const text = readFileSync(source, 'utf8')
      .replaceAll(PLACEHOLDERS.id, id)
      .replace(`"${PLACEHOLDERS.skald}"`, () => JSON.stringify(dependency));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, text);
  }
}

/** Skald is on no registry, where its name may be someone else's. So the project takes this very copy with it. */
async function packSkald(file: string): Promise<void> {
  const { files } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as {
    files: string[];
  };
  const present = ['package.json', 'README.md', ...files].filter((name) =>
    existsSync(join(PACKAGE_ROOT, name)),
  );
  mkdirSync(dirname(file), { recursive: true });
  await createTar({ file, cwd: PACKAGE_ROOT, prefix: 'package', gzip: true, portable: true }, present);
}
