// Run by `node --require`: lists every file that the process loaded, as it exits.
process.on('exit', () => require('node:fs').writeSync(2, Object.keys(require.cache).join('\n')));
