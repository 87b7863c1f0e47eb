import type { CurrentContent, LoadedRuleset } from '@skald/client';
import { useAddressFields } from '../form-fields';

export const SIDES = ['before', 'after'] as const;
export type Side = (typeof SIDES)[number];

export type Hashes = Readonly<Record<Side, string>>;

export const RULEBOOK = 'rulebook:';

/** One of the two contents, as it is chosen in the address. */
export interface ContentSide {
  readonly side: Side;
  /** `current`, `shipped`, `hash`, `patch`, or a rulebook's id after `RULEBOOK`. */
  readonly source: string;
  readonly typedHash: string;
  /** What the patch was stored as. */
  readonly patchHash: string;
  /** Undefined until the choice is complete. */
  readonly hash: string | undefined;
  readonly choose: (source: string) => void;
  readonly typeHash: (text: string) => void;
  readonly takePatch: (hash: string) => void;
}

export function useContentSide(
  side: Side,
  { rulebooks }: LoadedRuleset,
  current: CurrentContent | undefined,
): ContentSide {
  const [hashField, patchField] = [`${side}Hash`, `${side}Patch`];
  const usual = side === 'before' ? 'current' : 'patch';
  const [fields, change] = useAddressFields({ [side]: usual, [hashField]: '', [patchField]: '' });
  const { [side]: asked = usual, [hashField]: typedHash = '', [patchField]: patchHash = '' } = fields;
  const hashes = new Map([
    ['current', current?.contentHash],
    ['shipped', current?.serversOwnHash],
    ...rulebooks.map(({ id, contentHash }) => [RULEBOOK + id, contentHash] as const),
    ['hash', hashIn(typedHash)],
    ['patch', hashIn(patchHash)],
  ]);
  const source = hashes.has(asked) ? asked : usual;
  return {
    side,
    source,
    typedHash,
    patchHash,
    hash: hashes.get(source),
    choose: (other) => change({ [side]: other }),
    typeHash: (text) => change({ [hashField]: text }),
    takePatch: (hash) => change({ [patchField]: hash }),
  };
}

function hashIn(text: string): string | undefined {
  return /^[0-9a-f]{64}$/.exec(text.trim().toLowerCase())?.[0];
}
