/** About what an envelope adds to an event. */
const ENVELOPE = 300;
/** Most commands have no more events than this, and are spared the measuring. So few cannot fill a command. */
const TOO_FEW_TO_MEASURE = 4;
const LONGEST_ESCAPE = '\\u0000'.length;
const LONGEST_NUMBER = '-0.0000012345678901234567'.length;

/** The characters that a command's events come to. Outcomes depend on it, so how it counts is frozen with the rules. */
export class CommandSize {
  private readonly events: object[] = [];
  private measured = 0;
  private size = 0;
  private estimated = 0;
  private atMost = 0;

  reaches(limit: number): boolean {
    const { events } = this;
    if (events.length <= TOO_FEW_TO_MEASURE) return limit <= 0;
    // The estimate is several times quicker, and nearly every command is far below any limit.
    for (; this.estimated < events.length; this.estimated++) {
      this.atMost += ENVELOPE + mostCharactersOf(events[this.estimated]);
    }
    if (this.atMost < limit) return false;
    while (this.measured < events.length) {
      this.size += ENVELOPE + JSON.stringify(events[this.measured++]).length;
    }
    return this.size >= limit;
  }

  add(event: object): void {
    this.events.push(event);
  }
}

/** Never less than the length of a value's JSON, with a comma after it. */
function mostCharactersOf(value: unknown): number {
  if (typeof value === 'string') return LONGEST_ESCAPE * value.length + 3;
  if (typeof value !== 'object' || value === null) return LONGEST_NUMBER + 1;
  let most = 3;
  if (Array.isArray(value)) for (const item of value as unknown[]) most += mostCharactersOf(item);
  else for (const key in value) most += mostCharactersOf(key) + mostCharactersOf(value[key as keyof object]);
  return most;
}
