import { Recording } from './recording';

it('folds a battle by its own version of the rules, not by the newest', () => {
  const versions = [1, 2].map((rulesVersion) => ({
    rulesVersion,
    initialState: () => ({ score: rulesVersion }),
    evolve: (state) => (state.score += 10 * rulesVersion),
  }));
  const scores = [1, 2].map((rulesVersion) => {
    const recording = new Recording({ versions, fightersOf: () => [] }, rulesVersion);
    recording.push({ type: 'BattleStarted', version: 1, data: {} });
    recording.push({ type: 'Scored', version: 2, data: {} });
    return recording.stateAt(2).score;
  });
  expect(scores).toEqual([11, 22]);
});
