import { alpha, createTheme, darken, luminance } from '@mantine/core';
import type { CSSVariablesResolver } from '@mantine/core';

// prettier-ignore
const gold = ['#fff7e6', '#fdecc9', '#fadca0', '#f6c873', '#f0b24a', '#f0b24a', '#f0b24a', '#f0b24a', '#f0b24a', '#f6c873'] as const;
// prettier-ignore
const dark = ['#e4e7ee', '#c2c8d6', '#98a1b5', '#7b8499', '#343b4d', '#2b3140', '#1f2430', '#161a23', '#0e1117', '#090b10'] as const;

export const theme = createTheme({
  colors: { gold, dark },
  primaryColor: 'gold',
  primaryShade: 8,
  autoContrast: true,
  // Only gold is filled light enough for black lettering.
  luminanceThreshold: 0.45,
  black: '#14171f',
  defaultRadius: 'md',
  respectReducedMotion: true,
  headings: { fontWeight: '650' },
  components: {
    // A link in a sentence is not told by its colour alone.
    Anchor: { defaultProps: { underline: 'always' } },
    Badge: { defaultProps: { variant: 'light', color: 'gray', radius: 'sm', tt: 'none', fw: 600 } },
    // The lock adds a style sheet without the page's nonce.
    Modal: {
      defaultProps: { lockScroll: false, centered: true, closeButtonProps: { 'aria-label': 'Close' } },
    },
  },
});

/** A colour this dark has a contrast of 4.5 with the darkest of the light surfaces, even under a tint of itself. */
const MAX_INK_LUMINANCE = 0.1;

function inkOf(color: string): string {
  return luminance(color) <= MAX_INK_LUMINANCE ? color : inkOf(darken(color, 0.04));
}

/** Most of the library's colours are too faint as text on white, or under white text. Each is darkened until it is not. */
export const legibleColors: CSSVariablesResolver = ({ colors, primaryColor }) => {
  const both = {
    '--mantine-color-anchor': 'var(--gold)',
    '--mantine-color-dimmed': 'var(--dimmed)',
    '--mantine-color-error': 'var(--harm)',
    '--mantine-color-placeholder': 'var(--dimmed)',
  };
  const light: Record<string, string> = { ...both };
  const dark: Record<string, string> = { ...both };
  for (const [name, shades] of Object.entries(colors)) {
    const prefix = `--mantine-color-${name}`;
    const ink = name === primaryColor ? 'var(--gold)' : inkOf(shades[8]);
    for (const use of ['text', 'light-color', 'outline']) light[`${prefix}-${use}`] = ink;
    light[`${prefix}-light`] = alpha(shades[6], 0.14);
    light[`${prefix}-light-hover`] = alpha(shades[6], 0.2);
    if (name === primaryColor) continue;
    for (const scheme of [light, dark]) {
      scheme[`${prefix}-filled`] = ink;
      scheme[`${prefix}-filled-hover`] = darken(ink, 0.15);
    }
  }
  return { variables: {}, light, dark };
};
