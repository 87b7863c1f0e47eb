import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { OpenAPIObject } from '@nestjs/swagger';
import { problemSchema } from '../http/problem';
import { SKALD_VERSION } from '../package-root';
import { componentSchemas, refTo } from './components';
import { withUnionsWrapped } from './discriminators';

const DESCRIPTION =
  'An event-sourced combat backend for turn-based games. Ignore event types and fields that you do not know: ' +
  'later versions add them. `x-least-role` on a route names the least token that may use it; without it, only the operator may.';

/** Serves the document at `/openapi.json`, and a page to browse it at `/docs`. It is built when first asked for. */
export function serveOpenApi(app: INestApplication): void {
  let document: OpenAPIObject | undefined;
  SwaggerModule.setup('docs', app, () => (document ??= buildDocument(app)), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Skald API',
    swaggerOptions: { validatorUrl: null, defaultModelsExpandDepth: 0 },
  });
}

function buildDocument(app: INestApplication): OpenAPIObject {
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
  const document = SwaggerModule.createDocument(app, outline, { operationIdFactory: (_, method) => method });

  for (const [path, item] of Object.entries(document.paths)) {
    for (const operation of [item.get, item.post, item.delete]) {
      if (!operation) continue;
      Object.assign(operation.responses, { default: problem }, path.startsWith('/v1') && { 503: problem });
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
  const schemas = componentSchemas();
  document.components = {
    ...document.components,
    schemas: { ...Object.fromEntries(dtos), ...(schemas as object) },
  };
  return withUnionsWrapped(document, schemas);
}
