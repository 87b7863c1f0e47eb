import { defineRuleset } from 'skald/rules';

// Nobody can win or concede, so Skald ends it after its last round.
export default defineRuleset({
  id: 'stalemate',
  state: () => ({}),
  events: { Waited: { data: {} } },
  commands: { wait: { body: {}, decide: ({ emit, waitFor }) => (emit('Waited', {}), waitFor()) } },
  actions: () => [{ type: 'wait' }],
  concede: false,
  bot: { playouts: 0 },
});
