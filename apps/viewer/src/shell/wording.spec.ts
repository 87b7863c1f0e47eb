import { initialsOf, percent, spelledOut, timeLeft } from './wording';

describe('wording', () => {
  it.each([
    [-500, '0:00'],
    [8200, '0:09'],
    [720_000, '12:00'],
    [3_900_000, '1:05:00'],
  ])('counts %d ms down as %s', (milliseconds, text) => {
    expect(timeLeft(milliseconds)).toBe(text);
  });

  it.each([
    [0, '0%'],
    [0.0001, '<1%'],
    [0.655, '66%'],
    [0.9999, '>99%'],
    [1, '100%'],
  ])('never rounds a chance to impossible or certain: %d is %s', (share, text) => {
    expect(percent(share)).toBe(text);
  });

  it.each([
    ['Ayla', 'Ay'],
    ['Grok the Orc', 'GO'],
    ['Reed Runners 2', 'R2'],
    ['Éowyn', 'Éo'],
    ['🔥', '?'],
  ])('marks the piece of %s with %s', (name, initials) => {
    expect(initialsOf(name)).toBe(initials);
  });

  it('spells ids out', () => {
    expect(['fire-bolt', 'bone_dust', 'combosCompleted'].map(spelledOut)).toEqual([
      'Fire bolt',
      'Bone dust',
      'Combos completed',
    ]);
  });
});
