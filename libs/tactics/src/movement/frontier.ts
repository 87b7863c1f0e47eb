/** A binary min-heap of numbers, in one reusable buffer. */
export class Frontier {
  private heap = new Float64Array(1024);
  size = 0;

  push(key: number): void {
    if (this.size === this.heap.length) {
      const grown = new Float64Array(this.size * 2);
      grown.set(this.heap);
      this.heap = grown;
    }
    const { heap } = this;
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      const above = heap[parent] ?? 0;
      if (above <= key) break;
      heap[at] = above;
      at = parent;
    }
    heap[at] = key;
  }

  pop(): number {
    const { heap } = this;
    const least = heap[0] ?? 0;
    const last = heap[--this.size] ?? 0;
    let at = 0;
    for (let child = 1; child < this.size; child = 2 * at + 1) {
      if (child + 1 < this.size && (heap[child + 1] ?? 0) < (heap[child] ?? 0)) child += 1;
      const below = heap[child] ?? 0;
      if (below >= last) break;
      heap[at] = below;
      at = child;
    }
    heap[at] = last;
    return least;
  }
}
