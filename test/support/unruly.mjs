// A game whose every command but `behave` breaks a law, after it has changed the state.
import { defineRuleset, refuse, z } from 'skald/rules';

const MISDEEDS = {
  behave: () => undefined,
  throw() {
    throw new Error('the next roll is a 6');
  },
  loop({ emit }) {
    for (;;) emit('Counted', {});
  },
  'roll-late': ({ end, dice }) => (end(), dice.roll(6)),
  'refuse-late': () => refuse('too-late', 'no'),
  'emit-a-map': ({ emit }) => emit('Counted', { extra: new Map() }),
  'emit-a-bigint': ({ emit }) => emit('Counted', { extra: [1n] }),
  async wait({ emit }) {
    await null;
    emit('Counted', {});
  },
};

export default defineRuleset({
  id: 'unruly',
  state: () => ({ count: 0 }),
  events: { Counted: { data: { extra: z.any().optional() }, evolve: (state) => (state.count += 1) } },
  commands: Object.fromEntries(
    Object.entries(MISDEEDS).map(([type, misdeed]) => [
      type,
      { body: {}, check: () => undefined, decide: (play) => (play.emit('Counted', {}), misdeed(play)) },
    ]),
  ),
  actions: () => [{ type: 'behave' }],
  bot: () => ({ type: 'throw' }),
});
