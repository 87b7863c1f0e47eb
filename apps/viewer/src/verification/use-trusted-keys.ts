import { useLocalStorage } from '@mantine/hooks';
import { useMemo } from 'react';

/** The keys that this browser's user trusts. They never come from the address, since whoever made a link could choose them. */
export function useTrustedKeys(): [keys: readonly string[], setKeys: (keys: readonly string[]) => void] {
  const [text, setText] = useLocalStorage({
    key: 'skald:trusted-keys',
    defaultValue: '',
    getInitialValueInEffect: false,
    serialize: String,
    deserialize: (stored = '') => stored,
  });
  return [useMemo(() => text.split(' ').filter(Boolean), [text]), (keys) => setText(keys.join(' '))];
}
