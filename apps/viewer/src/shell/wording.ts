export { spelledOut } from '@skald/engine/rules';

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return capitalised(/[.?!]$/.test(text) ? text : `${text}.`);
}

export function figure(value: number, decimals = 0): string {
  return value.toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** Rounding never makes a chance look impossible or certain. */
export function percent(share: number, decimals = 0): string {
  const [least, tolerance] = [10 ** -decimals, 1e-9];
  if (share > tolerance && share * 100 < least) return `<${figure(least, decimals)}%`;
  if (share < 1 - tolerance && share * 100 > 100 - least) return `>${figure(100 - least, decimals)}%`;
  return `${figure(share * 100, decimals)}%`;
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** Milliseconds as a clock counts them down: `0:09`, `12:00`, `1:05:00`. */
export function timeLeft(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (count: number): string => String(count).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

export function initialsOf(name: string): string {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? ['?'];
  const letters =
    words.length > 1 ? [words[0], words.at(-1)].map((word = '') => Array.from(word)[0]) : words[0];
  return Array.from(letters).slice(0, 2).join('');
}

/** Enough of an id or a hash to tell it from others, and to search by. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}

/** A fork has its parent's metadata, title and all. */
export function battleTitle(
  metadata: Readonly<Record<string, string>>,
  teamIds: readonly string[],
  { isFork = false } = {},
): string {
  return `${isFork ? 'Fork of ' : ''}${metadata.title ?? teamIds.join(' vs ')}`;
}

export function listed(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}

export function outcomeOf({
  winner,
  winners,
}: Readonly<{ winner?: string | null; winners?: readonly string[] }>): string {
  return typeof winner === 'string' ? `Won by ${listed(winners ?? [winner])}` : 'No winner';
}
