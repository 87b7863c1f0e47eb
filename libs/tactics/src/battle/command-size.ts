/** About what an envelope adds to an event. */
const ENVELOPE = 300;
/** Most commands have no more events than this, and are spared the measuring. So few cannot fill a command. */
const TOO_FEW_TO_MEASURE = 4;

/** The characters that a command's events come to. Outcomes depend on it, so how it counts is frozen with the rules. */
export class CommandSize {
  private readonly events: object[] = [];
  private measured = 0;
  private size = 0;

  get total(): number {
    if (this.events.length <= TOO_FEW_TO_MEASURE) return 0;
    while (this.measured < this.events.length) {
      this.size += ENVELOPE + JSON.stringify(this.events[this.measured++]).length;
    }
    return this.size;
  }

  add(event: object): void {
    this.events.push(event);
  }
}
