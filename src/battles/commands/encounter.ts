import type { PinnedContent, Ruleset } from '@skald/engine';
import { namesContent } from '../../content/content-choice';
import type { ContentLibrary } from '../../content/content-library';
import { requireRulesetId } from '../../requests/fields';
import { invalidField, parseOrReject } from '../../requests/rejection';
import type { EncounterDto } from './create-battle.dto';

export interface Encounter {
  readonly ruleset: Ruleset;
  readonly content: PinnedContent;
  /** A set-up of the right shape, which the rules have not seen yet. */
  readonly request: unknown;
}

export async function encounterOf(library: ContentLibrary, body: EncounterDto): Promise<Encounter> {
  requireRulesetId(library.rulesets, body.ruleset);
  const {
    ruleset: rulesetId,
    setup,
    rulebook,
  } = body.scenario === undefined ? body : scenarioOf(library, body.scenario, body);
  if (rulesetId === undefined) {
    throw invalidField('ruleset', 'is required, with setup, unless a scenario is given');
  }
  if (setup === undefined) throw invalidField('setup', 'is required with ruleset');
  const ruleset = library.ruleset(rulesetId, body.rulesVersion);
  const request = parseOrReject(ruleset.schemas.setupRequest, setup, 'setup');
  // A scenario's own rulebook gives way to the request's choice.
  const content = await library.chosen(ruleset, namesContent(body) ? body : { rulebook });
  return { ruleset, request, content };
}

function scenarioOf(
  library: ContentLibrary,
  id: string,
  body: EncounterDto,
): Pick<EncounterDto, 'ruleset' | 'setup' | 'rulebook'> {
  if (body.setup !== undefined) throw invalidField('setup', 'cannot be given with a scenario');
  const scenario = library.scenario(id);
  if (body.ruleset !== undefined && body.ruleset !== scenario.ruleset) {
    throw invalidField('ruleset', `must be ${scenario.ruleset} for this scenario, or be left out`);
  }
  return scenario;
}
