import type { DataRouter } from 'react-router';
import { Listeners } from './listeners';

/** Browsers limit how often the address may be rewritten. */
const REST_MS = 200;

interface Change {
  /** `null` takes the parameter out. */
  readonly value: string | null;
  readonly timer: ReturnType<typeof setTimeout>;
}

/**
 * Changes to the address that wait for their values to rest. They are kept outside React, since one must outlive the field that made it,
 * and since a component hears of a navigation too late to keep out of its way.
 */
class RestingChanges {
  private readonly changes = new Map<string, Change>();
  private readonly listeners = new Listeners();
  private router: DataRouter | undefined;

  readonly subscribe = this.listeners.subscribe;

  /** Any new address ends the wait: it either has the changes, or was chosen after them. */
  follow(router: DataRouter): () => void {
    this.router = router;
    let { key } = router.state.location;
    return router.subscribe(({ location }) => {
      if (location.key === key) return;
      key = location.key;
      for (const { timer } of this.changes.values()) clearTimeout(timer);
      this.changes.clear();
      this.listeners.notify();
    });
  }

  add(name: string, value: string | null): void {
    clearTimeout(this.changes.get(name)?.timer);
    this.changes.set(name, { value, timer: setTimeout(() => this.write(), REST_MS) });
    this.listeners.notify();
  }

  /** The address's parameters as they are about to be. */
  search(): string {
    const params = new URLSearchParams(location.search);
    for (const [name, { value }] of this.changes) {
      if (value === null) params.delete(name);
      else params.set(name, value);
    }
    return params.toString();
  }

  private write(): void {
    // It would call off the way to another page.
    if (this.router?.state.navigation.state !== 'idle') return;
    void this.router.navigate({ pathname: location.pathname, search: this.search() }, { replace: true });
  }
}

export const restingChanges = new RestingChanges();
