import type { INestApplication, Type } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { OpenAPIObject } from '@nestjs/swagger';
import { Rulesets } from '@skald/engine';
import type { z } from 'zod';
import { auditComponents } from '../audit/audit-schemas';
import { battleComponents } from '../battles/battle-schemas';
import { contentComponents, contentKindsOf } from '../catalogue/content-schemas';
import { feedComponents } from '../feed/feed-schemas';
import { FeedSources } from '../feed/feed-sources';
import { COMPONENT_PREFIX, FIXED_COMPONENTS, refTo } from '../http/documented';
import { problemSchema } from '../http/problem';
import { ROUTED_MODULES } from '../injection';
import { oddsComponents } from '../odds/odds-schemas';
import { SKALD_VERSION } from '../package-root';
import { frameComponents } from '../socket/frames';
import { componentSchemas } from './components';
import { withUnionsWrapped } from './discriminators';

const DESCRIPTION =
  'An event-sourced combat backend for turn-based games. Ignore event types and fields that you do not know: ' +
  'later versions add them. `x-least-role` on a route names the least token that may use it; without it, only the operator may.';

/** The OpenAPI document of Skald's routes in an application, for the rulesets that it has loaded. */
export function skaldOpenApi(app: INestApplication): OpenAPIObject {
  const problem = {
    description: 'A problem',
    content: { 'application/problem+json': { schema: refTo(problemSchema) } },
  };
  const outline = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Skald')
    .setDescription(DESCRIPTION)
    .setVersion(SKALD_VERSION)
    .addBearerAuth({ type: 'http', bearerFormat: undefined })
    .addSecurityRequirements('bearer')
    .build();
  const document = SwaggerModule.createDocument(app, outline, {
    include: app.get<Type[]>(ROUTED_MODULES),
    operationIdFactory: (_, method) => method,
  });

  for (const [path, item] of Object.entries(document.paths)) {
    for (const operation of [item.get, item.post, item.put, item.delete]) {
      if (!operation) continue;
      Object.assign(operation.responses, { default: problem }, path.includes('/v1/') && { 503: problem });
      const asText =
        operation.requestBody &&
        'content' in operation.requestBody &&
        operation.requestBody.content['text/plain'];
      // Nest gives every media type the schema of the JSON.
      if (asText) asText.schema = { type: 'string' };
    }
  }
  const dtos = Object.entries(document.components?.schemas ?? {}).map(
    ([name, schema]) => [name, { ...schema, additionalProperties: false }] as const,
  );
  const rulesets = app.get(Rulesets);
  const schemas = componentSchemas([
    ...fixedComponentsIn(document),
    ...componentsOf(rulesets, app.get(FeedSources)),
  ]);
  document.components = {
    ...document.components,
    schemas: { ...Object.fromEntries(dtos), ...(schemas as object) },
  };
  return withChoices(withUnionsWrapped(document, schemas), {
    rulesets: rulesets.ids,
    kinds: contentKindsOf(rulesets),
  });
}

/** A game's module may have been imported without being mounted. */
function fixedComponentsIn({ paths }: OpenAPIObject): z.ZodType[] {
  const text = JSON.stringify(paths);
  return [...FIXED_COMPONENTS]
    .filter(([id]) => text.includes(`"${COMPONENT_PREFIX}${id}"`))
    .map(([, schema]) => schema);
}

function componentsOf(rulesets: Rulesets, feed: FeedSources): z.ZodType[] {
  const battles = battleComponents(rulesets);
  return [
    ...battles.all,
    ...frameComponents(battles),
    ...auditComponents(battles.event),
    ...feedComponents([battles.event, ...feed.schemas]),
    ...contentComponents(rulesets),
    ...oddsComponents(rulesets),
  ];
}

/** Turns each `x-choices` into the `enum` that it names. */
function withChoices(document: OpenAPIObject, choices: Record<string, readonly string[]>): OpenAPIObject {
  return JSON.parse(JSON.stringify(document), (_, value: { 'x-choices'?: string } | null) => {
    if (typeof value?.['x-choices'] !== 'string') return value;
    const { 'x-choices': name, ...schema } = value;
    return choices[name]?.length ? { ...schema, enum: choices[name] } : schema;
  }) as OpenAPIObject;
}
