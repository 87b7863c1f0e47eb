const FENCE = /^[> ]*```\w*$/;
const ESCAPED = /\\([!-/:-@[-`{-~]|$)/g;
const EMPHASIS = /[*_`]+/g;
const SPOILER = /^\|\|(.*)\|\|$/;
const DIVIDER = /^(?:[\p{Pd}=] ?)+$/u;
const BULLETS = [
  /[>•◦‣⁃∙·▪▫●○■□►▸→⇒»\p{Pd}\uf0a7\uf0b7] ?/u,
  // These also start a header, a name such as "#1 Company" or a number, so they need their space.
  /(?:\+|#{1,6}|\[[ xX]\]|\d{1,3}[.)]|\(\d{1,3}\)|[a-z]\)|[\p{So}\ufe0f]{1,4}) /u,
];
const LEADING_BULLETS = new RegExp(`^(?:${BULLETS.map(({ source }) => source).join('|')}){1,12}`, 'u');

/** A line without the bullets, quote marks and emphasis of a chat message. Its spaces must be single already. */
export function withoutChatMarks(line: string): string {
  if (FENCE.test(line)) return '';
  const plain = line
    .replace(ESCAPED, '$1')
    .replace(EMPHASIS, (marks: string, at: number, text: string) =>
      isInsideWord(text, at, at + marks.length) ? marks : '',
    )
    .replace(/ {2,}/g, ' ')
    .trim();
  return DIVIDER.test(plain) ? '' : plain.replace(LEADING_BULLETS, '').replace(SPOILER, '$1').trim();
}

/** As in `Mk_2`. */
function isInsideWord(text: string, start: number, end: number): boolean {
  return /^[\p{L}\p{N}]{2}$/u.test(text.charAt(start - 1) + text.charAt(end));
}
