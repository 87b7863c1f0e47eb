// Session storage lasts as long as the tab, and no other tab reads it. Where a browser denies it, memory will do.
const remembered = new Map<string, string>();

export function recall(name: string): string | undefined {
  try {
    return remembered.get(name) ?? sessionStorage.getItem(`skald:${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, text: string): void {
  remembered.set(name, text);
  try {
    sessionStorage.setItem(`skald:${name}`, text);
  } catch {
    // It is kept until the page is loaded again.
  }
}
