import { join } from 'node:path';
import { defineConfig } from 'vite';

const root = import.meta.dirname;

export default defineConfig({
  root,
  resolve: { alias: [{ find: /^@skald\/([^/]+)/, replacement: join(root, '../../libs/$1/src') }] },
  html: { cspNonce: 'SKALD_NONCE' },
  worker: { format: 'es' },
  build: {
    outDir: '../../dist/viewer',
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 750,
    reportCompressedSize: false,
    rolldownOptions: {
      // Libraries mark their components "use client" for server rendering, which this page has none of.
      onLog: (level, log, print) => log.code !== 'MODULE_LEVEL_DIRECTIVE' && print(level, log),
    },
    license: { fileName: 'licenses.md' },
  },
});
