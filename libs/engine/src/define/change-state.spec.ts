import { changeState } from './change-state';

type State = Record<'first' | 'second' | 'third', object>;

function changed(change: (state: State) => void): { before: State; after: State } {
  const state: State = { first: { n: 1 }, second: { n: 2 }, third: { n: 3 } };
  const before = { ...state };
  changeState('game', 'the rule', state, () => change(state));
  return { before, after: state };
}

describe('changeState', () => {
  it('keeps the identity of what was there, wherever it has moved to', () => {
    const { before, after } = changed((state) => ([state.second, state.third] = [state.third, state.second]));
    expect(after.first).toBe(before.first);
    expect(after.second).toBe(before.third);
    expect(after.third).toBe(before.second);
  });

  it('copies what is put in', () => {
    const constant = { n: 4 };
    const { before, after } = changed((state) => (state.second = constant));
    expect(after.second).toEqual(constant);
    expect(after.second).not.toBe(constant);
    expect(after.third).toBe(before.third);
  });

  it.each([
    ['first', 'third'],
    ['third', 'first'],
  ] as const)('refuses %s in the place of %s as well as its own', (from, to) => {
    expect(() => changed((state) => (state[to] = state[from]))).toThrow(
      'one object in two places, such as state.third',
    );
  });
});
