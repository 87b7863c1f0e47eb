import fc from 'fast-check';

// A fixed seed, so that a property that fails does so on every machine.
fc.configureGlobal({ seed: 793 });
