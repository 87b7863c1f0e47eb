/** A step's `customRequirement`. */
export type Requirement =
  | { readonly name: 'targetBelowHalfHealth'; readonly statusId?: undefined }
  | { readonly name: 'targetHasStatus' | 'userHasStatus'; readonly statusId: string };

export function parseRequirement(written: string): Requirement | undefined {
  const text = written.toLowerCase();
  if (text === 'targetbelowhalfhealth') return { name: 'targetBelowHalfHealth' };
  const [, bearer, statusId] = /^(target|user)hasstatus\s*:\s*(\S.*)$/.exec(text) ?? [];
  if (statusId === undefined) return undefined;
  return { name: bearer === 'user' ? 'userHasStatus' : 'targetHasStatus', statusId };
}

export function formatRequirement({ name, statusId }: Requirement): string {
  return statusId === undefined ? name : `${name}:${statusId}`;
}
