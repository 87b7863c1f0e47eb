import { applyDecorators, Header, HttpCode } from '@nestjs/common';
import type { Type } from '@nestjs/common';
import { ApiBody, ApiResponse } from '@nestjs/swagger';
import { z } from 'zod';
import { COMPONENT_PREFIX as PREFIX, withDiscriminators } from './discriminators';
import type { Components } from './discriminators';

/** Every zod schema that a route refers to, by its `id`. */
const components = new Map<string, z.ZodType>();

/** `componentName('tactics', 'State')` is `TacticsState`. */
export function componentName(rulesetId: string, part: string): string {
  return rulesetId.charAt(0).toUpperCase() + rulesetId.slice(1) + part;
}

export function componentRef(rulesetId: string, part: string): string {
  return PREFIX + componentName(rulesetId, part);
}

/** Puts a schema that has an `id` in the document, and refers to it. */
export function refTo(schema: z.ZodType): { $ref: string } {
  const id = schema.meta()?.id;
  if (id === undefined) throw new Error('A schema in the OpenAPI document needs .meta({ id })');
  components.set(id, schema);
  return { $ref: PREFIX + id };
}

export function componentSchemas(): Components {
  // As inputs, objects stay open to fields that a later version adds, unless they are strict.
  const { $defs = {} } = z.toJSONSchema(z.object(Object.fromEntries(components)), {
    io: 'input',
    override: tidy,
  });
  return withDiscriminators(
    JSON.parse(JSON.stringify($defs).replaceAll('"#/$defs/', `"${PREFIX}`)) as Components,
  );
}

function tidy({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  // Some generators take only this spelling for "or null".
  if (jsonSchema.anyOf?.length === 2 && jsonSchema.anyOf[1]?.type === 'null') {
    jsonSchema.oneOf = jsonSchema.anyOf;
    delete jsonSchema.anyOf;
  }
}

/** The route answers with JSON of this shape, given as a value or as `JsonText`. */
export function Replies(status: number, schema: z.ZodType, description: string): MethodDecorator {
  return applyDecorators(
    HttpCode(status),
    Header('content-type', 'application/json; charset=utf-8'),
    ApiResponse({ status, description, schema: refTo(schema) }),
  );
}

/** For a route that writes its own reply, in another media type. */
export function RepliesWithText(mediaType: string, description: string): MethodDecorator {
  return ApiResponse({ status: 200, description, content: { [mediaType]: { schema: { type: 'string' } } } });
}

export type Examples = Record<string, { readonly summary: string; readonly value: unknown }>;

/** The route's body: a DTO, or a shape that a ruleset defines. A test sends each example as it is. */
export function Accepts(body: Type | z.ZodType, examples: Examples): MethodDecorator {
  return ApiBody(body instanceof z.ZodType ? { schema: refTo(body), examples } : { type: body, examples });
}
