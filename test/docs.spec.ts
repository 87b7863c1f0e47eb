import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { files } from '../package.json';
import { ROOT } from './support/skald';

const PAGES = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

const anchorsOf = (path: string) =>
  [...read(path).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page: string) =>
  [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([link, file, anchor]) => ({
    link,
    target: file === '' ? page : join(dirname(page), file),
    anchor,
  }));

/** npm packs the first two whatever `files` says. */
const PACKED = ['README.md', 'package.json', ...files];

const isPacked = (path: string) => PACKED.some((entry) => path === entry || path.startsWith(`${entry}/`));

describe('the docs', () => {
  it('are each listed in the README', () => {
    expect(PAGES.filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
  });

  it.each(['README.md', ...PAGES])('link from %s only to files and headings that exist', (page) => {
    const broken = linksOf(page).filter(
      ({ target, anchor }) =>
        !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor)),
    );
    expect(broken.map(({ link }) => link)).toEqual([]);
  });

  it.each(['README.md', ...PAGES])('link from %s only to files that the package holds', (page) => {
    expect(
      linksOf(page)
        .map(({ target }) => target)
        .filter((target) => !isPacked(target)),
    ).toEqual([]);
  });

  it.each(['README.md', ...PAGES])("give every row of a table in %s its header's columns", (page) => {
    const columnsOf = (row: string) => row.split(/(?<!\\)\|/).length;
    const ragged = [...read(page).matchAll(/(?:^\|.*\n)+/gm)].flatMap(([table]) => {
      const [header, ...rows] = table.trimEnd().split('\n');
      return rows.filter((row) => columnsOf(row) !== columnsOf(header));
    });
    expect(ragged).toEqual([]);
  });
});
