import { applyDecorators, Header, HttpCode } from '@nestjs/common';
import type { Type } from '@nestjs/common';
import { ApiBody, ApiResponse } from '@nestjs/swagger';
import { typeOfOption } from '@skald/engine';
import { z } from 'zod';

export const COMPONENT_PREFIX = '#/components/schemas/';

/** A schema that has an `id`, or the name of one that depends on the loaded rulesets and is built with the document. */
export type Component = z.ZodType | string;

/** Every schema that any route refers to directly, by its `id`. */
export const FIXED_COMPONENTS = new Map<string, z.ZodType>();

/** `componentName('tic-tac-toe', 'State')` is `TicTacToeState`. */
export function componentName(prefix: string, part: string): string {
  return prefix.replace(/(?:^|[^A-Za-z0-9]+)(.?)/g, (_, letter: string) => letter.toUpperCase()) + part;
}

export function refTo(component: Component): { $ref: string } {
  if (typeof component === 'string') return { $ref: COMPONENT_PREFIX + component };
  const id = component.meta()?.id;
  if (id === undefined) throw new Error('A schema in the OpenAPI document needs .meta({ id })');
  FIXED_COMPONENTS.set(id, component);
  return refTo(id);
}

/** A component that is any of these. With none it is any object, since a union needs a member. */
export function anyOf(id: string, members: readonly z.ZodType[]): z.ZodType {
  return (members.length > 0 ? z.union(members) : z.looseObject({})).meta({ id });
}

/** Each event of a union in its envelope, as a component of its own. */
export function inEnvelopes(envelope: z.ZodObject, events: readonly z.ZodObject[], prefix = ''): z.ZodType[] {
  return events.map((event) =>
    envelope
      .extend(event.shape)
      .meta({ id: `${prefix}${typeOfOption(event)}Event`, description: event.description }),
  );
}

/** The route answers with JSON of this shape, given as a value or as `JsonText`. */
export function Replies(status: number, component: Component, description: string): MethodDecorator {
  return applyDecorators(
    HttpCode(status),
    Header('content-type', 'application/json; charset=utf-8'),
    ApiResponse({ status, description, schema: refTo(component) }),
  );
}

/** For a route that writes its own reply, in another media type. */
export function RepliesWithText(mediaType: string, description: string): MethodDecorator {
  return ApiResponse({ status: 200, description, content: { [mediaType]: { schema: { type: 'string' } } } });
}

/** Stands for a hash in an example, until the page at `/docs` puts in one that its server has. */
export const EXAMPLE_HASH = '0'.repeat(64);

export type Examples = Record<string, { readonly summary: string; readonly value: unknown }>;

/** The route's body: a DTO, or a shape that a ruleset defines. A test sends each example as it is. */
export function Accepts(body: Type | Component, examples: Examples): MethodDecorator {
  return ApiBody(typeof body === 'function' ? { type: body, examples } : { schema: refTo(body), examples });
}
