import { createTheme } from '@mantine/core';

// prettier-ignore
const gold = ['#fff7e6', '#fdecc9', '#fadca0', '#f6c873', '#f0b24a', '#f0b24a', '#f0b24a', '#f0b24a', '#f0b24a', '#f6c873'] as const;
// prettier-ignore
const dark = ['#e4e7ee', '#c2c8d6', '#98a1b5', '#7b8499', '#343b4d', '#2b3140', '#1f2430', '#161a23', '#0e1117', '#090b10'] as const;

export const theme = createTheme({
  colors: { gold, dark },
  primaryColor: 'gold',
  autoContrast: true,
  black: '#14171f',
  defaultRadius: 'md',
  respectReducedMotion: true,
  headings: { fontWeight: '650' },
  components: {
    Badge: { defaultProps: { variant: 'light', color: 'gray', radius: 'sm', tt: 'none', fw: 600 } },
    // The lock adds a style sheet without the page's nonce.
    Modal: {
      defaultProps: { lockScroll: false, centered: true, closeButtonProps: { 'aria-label': 'Close' } },
    },
  },
});
