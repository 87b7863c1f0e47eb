import { defineConfig } from 'vite';

// One classic script, since a page that is opened from a file may not load modules.
export default defineConfig({
  root: import.meta.dirname,
  build: {
    outDir: '../../dist/examples/browser',
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
    lib: { entry: 'play.mjs', formats: ['iife'], name: 'play', fileName: () => 'play.js' },
  },
});
