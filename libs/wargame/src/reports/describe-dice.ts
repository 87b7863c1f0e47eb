import { plural } from '@skald/engine/rules';
import type { RuleRolls } from '../attacks/attack-events';
import type { Modifier, RuleNote } from '../rules/rule-notes';

function signed(value: number): string {
  return value < 0 ? String(value) : `+${value}`;
}

/** `[6 4 1]`, or `[6 4 1] after rerolling [2]` */
export function showDice(rolls: readonly number[], rerolled: readonly number[] = []): string {
  return `[${rolls.join(' ')}]${rerolled.length > 0 ? ` after rerolling [${rerolled.join(' ')}]` : ''}`;
}

/** `Quality 4+, cover +1` */
export function showTest(name: string, value: number, modifiers: readonly Modifier[]): string {
  return [`${name} ${value}+`, ...modifiers.map(showModifier)].join(', ');
}

export function showModifier({ source, value }: Modifier): string {
  return `${source} ${signed(value)}`;
}

export function showRuleRolls({ rule, needed, rolls }: RuleRolls): string {
  return `${rule} ${showDice(rolls)} on ${needed}+`;
}

/** The rules that acted, in brackets after a space; nothing when none did. */
export function showNotes(notes: readonly RuleNote[]): string {
  // The line of a rule's own dice begins with its name.
  const texts = [...new Set(notes.filter((note) => !isOfSideRoll(note)).map(showNote))];
  // A bare name adds nothing to a note that says what the rule did.
  const telling = texts.filter((text) => !texts.some((other) => other.startsWith(`${text}: `)));
  return telling.length > 0 ? ` (${telling.join(', ')})` : '';
}

export function isOfSideRoll({ kind }: RuleNote): boolean {
  return kind === 'roll-hits' || kind === 'roll-wounds';
}

function showNote({ rule, step, kind, value }: RuleNote): string {
  if (kind === 'reroll') return `${rule}: reroll`;
  if (value === undefined) return rule;
  switch (kind) {
    case 'modifier':
      return step === 'ap' ? `${rule}: AP ${signed(value)}` : `${rule}: ${signed(value)}"`;
    case 'minimum':
      return `${rule}: at least AP ${value}`;
    case 'set-quality':
      return `${rule}: Quality ${value}+`;
    case 'multiply':
      return `${rule}: ${step === 'wound' ? 'wounds' : 'hits'} × ${value}`;
    case 'set-defense':
      return `${rule}: Defense ${value}+`;
    case 'range':
      return `${rule}: range ${signed(value)}"`;
    case 'cancel-dice':
      return `${rule}: ${plural(value, 'die', 'dice')} fewer`;
    case 'extra-attacks':
    case 'bonus-attacks':
      return `${rule}: +${plural(value, 'attack')}`;
    case 'extra-hits':
      return `${rule}: +${plural(value, 'hit')}`;
    case 'extra-wounds':
      return `${rule}: +${plural(value, 'wound')}`;
    case 'wounds-instead':
      return `${rule}: ${plural(value, 'wound')} instead`;
    default:
      return rule;
  }
}
