import { liveStep, replayStep } from './pacing';

/** Every third event has something to see. */
const lengthAt = (version: number) => (version % 3 === 0 ? 600 : 0);

it('replays every event, and gives most time to those with something to see', () => {
  expect(replayStep(2, 2, lengthAt)).toEqual({ version: 3, pace: 2, holdMs: 300 });
  expect(replayStep(3, 2, lengthAt)).toEqual({ version: 4, pace: 2, holdMs: 80 });
});

it.each([1, 20, 60, 10_000])(
  'catches up with %d live events in a few seconds, and acts the last out',
  (head) => {
    const acted: number[] = [];
    let [version, spentMs] = [0, 0];
    while (version < head) {
      const step = liveStep(version, head, lengthAt);
      if (step.pace !== undefined && step.holdMs > 0) acted.push(step.version);
      [version, spentMs] = [step.version, spentMs + step.holdMs];
    }
    const last = Array.from({ length: Math.min(head, 30) }, (_, back) => head - back);
    expect(version).toBe(head);
    expect(spentMs).toBeLessThan(5000);
    expect(acted).toEqual(expect.arrayContaining(last.filter(lengthAt)));
  },
);
