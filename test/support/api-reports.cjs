// Compares each entry point's declarations with its report in docs/api. `npm run generate` rewrites the reports.
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { CompilerState, Extractor, ExtractorConfig } = require('@microsoft/api-extractor');

const root = join(__dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'skald-api-'));
const entries = Object.entries(require('../../package.json').exports)
  .filter(([name, { types }]) => name !== '.' && types)
  .map(([name, { types }]) => ({ name: name.slice(2), file: join(root, types) }));

const configs = entries.map(({ name, file }) =>
  ExtractorConfig.prepare({
    packageJsonFullPath: join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: file,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { module: 'nodenext', target: 'es2023', skipLibCheck: true },
          files: [file],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: join(root, 'docs/api'),
        reportTempFolder: scratch,
        // The shipped games' types are held by the OpenAPI document, and would bury the rest.
        includeForgottenExports: ['rules', 'engine', 'testing'].includes(name),
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: 'error' } },
        extractorMessageReporting: { default: { logLevel: 'none' } },
        tsdocMessageReporting: { default: { logLevel: 'none' } },
      },
    },
  }),
);

const compilerState = CompilerState.create(configs[0], {
  additionalEntryPoints: entries.map(({ file }) => file),
});
const localBuild = Boolean(process.env.UPDATE_GENERATED);
for (const [index, config] of configs.entries()) {
  const { succeeded } = Extractor.invoke(config, {
    compilerState,
    localBuild,
    printApiReportDiff: !localBuild,
    messageCallback: (message) => (message.handled = localBuild && message.logLevel !== 'error'),
  });
  if (succeeded) continue;
  console.error(
    `skald/${entries[index].name} differs from its report. If that is meant, run npm run generate.`,
  );
  process.exitCode = 1;
}
rmSync(scratch, { recursive: true });
