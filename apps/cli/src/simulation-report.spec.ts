import { compareReports } from '@skald/engine';
import { simulate } from '@skald/engine/entries/engine';
import { tactics } from '@skald/tactics/plugin';
import { describeChanges } from './simulation-report';

function rowsOf(runs: number): { wins: string | undefined; rounds: string | undefined } {
  const [before, after] = ['first', 'second'].map((seed) =>
    simulate(tactics, { scenario: 'crypt-ambush', runs, seed }),
  );
  const lines = describeChanges(compareReports(before, after), before).map((line) => line.trim());
  return {
    wins: lines.find((line) => line.startsWith('heroes wins')),
    rounds: lines.find((line) => line.startsWith('rounds')),
  };
}

it('gives the change in a mean an interval only from two runs on, and that in a rate always', () => {
  const interval = expect.stringMatching(/[\d%] to [+-]?\d/);
  expect(rowsOf(1)).toEqual({ wins: interval, rounds: expect.not.stringContaining(' to ') });
  expect(rowsOf(1).rounds).toMatch(/ 1 +1 +too few runs$/);
  expect(rowsOf(2)).toEqual({ wins: interval, rounds: interval });
});
