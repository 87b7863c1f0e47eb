import type { Rulesets } from '@skald/engine';
import type { z } from 'zod';
import { anyOf, componentName } from '../http/documented';
import { questionsOf } from './odds-question';

/** The shapes of the odds route, for the OpenAPI document. */
export function oddsComponents({ current }: Rulesets): z.ZodType[] {
  const questions = current.flatMap((ruleset) => {
    const { position, matchUp } = questionsOf(ruleset);
    return [
      ...(ruleset.odds ? [position.meta({ id: componentName(ruleset.id, 'PositionQuestion') })] : []),
      ...(matchUp ? [matchUp.meta({ id: componentName(ruleset.id, 'MatchupQuestion') })] : []),
    ];
  });
  return [
    anyOf('OddsRequest', questions),
    anyOf(
      'Odds',
      current.flatMap(({ schemas }) => schemas.odds ?? []),
    ),
  ];
}
