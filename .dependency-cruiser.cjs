/** The server's folders, lowest first. A folder imports only from earlier rows, and those of one row not from each other. */
const FLOORS = [
  ['requests', 'scheduling'],
  ['settings'],
  ['rulesets', 'storage'],
  ['secrets', 'operations', 'http'],
  ['workers'],
  ['content', 'projections', 'access'],
  ['battles'],
  ['audit', 'catalogue', 'feed', 'health', 'odds', 'reports', 'reruns', 'simulations', 'socket'],
  ['erasure', 'webhooks'],
  ['embedding', 'openapi'],
  ['standalone'],
];

const floors = FLOORS.flatMap((row, index) =>
  row.map((folder) => ({
    name: `${folder}-imports-only-from-below`,
    severity: 'error',
    from: { path: `^src/${folder}/`, pathNot: 'spec\\.ts$' },
    to: { path: '^src/[^/]+/', pathNot: `^src/(${[folder, ...FLOORS.slice(0, index).flat()].join('|')})/` },
  })),
);

/** @type {import('dependency-cruiser').IConfiguration} */
module.exports = {
  forbidden: [
    { name: 'no-circle', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'the-core-imports-no-game',
      severity: 'error',
      from: { path: '^(src|libs/engine|libs/event-store)/', pathNot: 'spec\\.ts$' },
      to: { path: '^(games|libs/tactics|libs/wargame|libs/client)/' },
    },
    ...floors,
  ],
  options: {
    // Imports of types count too.
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    includeOnly: '^(apps|games|libs|src)/',
  },
};
