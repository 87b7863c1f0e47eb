import fc from 'fast-check';
import { CommandSize } from './command-size';

describe("a command's size", () => {
  it('reaches exactly the characters of its events, with 300 for each envelope', () => {
    const data = fc.oneof(fc.jsonValue({ stringUnit: 'binary' }), fc.constant('\0'.repeat(50)));
    fc.assert(
      fc.property(fc.array(fc.record({ data }), { minLength: 5 }), (events) => {
        const size = new CommandSize();
        for (const event of events) size.add(event);
        const total = events.reduce((sum, event) => sum + 300 + JSON.stringify(event).length, 0);
        expect([size.reaches(total + 1), size.reaches(total)]).toEqual([false, true]);
      }),
    );
  });
});
