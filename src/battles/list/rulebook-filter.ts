import { requireOneAtMost } from '../../content/content-choice';
import type { Rulebooks } from '../../content/rulebooks';
import { invalidField } from '../../requests/rejection';
import { changed } from './battle-filter';
import type { BattleFilterDto } from './battle-filter';

/** A battle knows only the hash of its content, so a filter's `rulebook` becomes that. */
export function withRulebookAsHash<Filter extends BattleFilterDto>(
  filter: Filter,
  rulebooks: Rulebooks,
): Filter {
  requireOneAtMost(filter);
  const { ruleset, rulebook } = filter;
  if (rulebook === undefined) return filter;
  const known = ruleset === undefined ? rulebooks.all : rulebooks.of(ruleset);
  const [match, ...others] = rulebooks.withId(rulebook).filter((one) => known.includes(one));
  if (!match) {
    const ids = [...new Set(known.map(({ id }) => id))].join(', ');
    const lacking = `cannot be given, since ${ruleset ?? 'this server'} has no rulebooks`;
    throw invalidField('rulebook', ids === '' ? lacking : `must be one of ${ids}`);
  }
  if (others.length > 0) {
    throw invalidField('ruleset', `is required, since several have a rulebook ${match.id}`);
  }
  const contentHash = rulebooks.contentOf(match.ruleset, match.id).hash;
  return changed(filter, { contentHash, rulebook: undefined } as Partial<Filter>);
}
