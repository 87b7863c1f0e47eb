import { createParamDecorator, Param, UseGuards } from '@nestjs/common';
import type { ExecutionContext, Type } from '@nestjs/common';
import { ApiQuery } from '@nestjs/swagger';
import { fieldsOf, readDto, unknownField } from '../requests/dto';
import { declarationOf } from '../requests/fields';
import { invalidRequest, requireUuid } from '../requests/rejection';
import { requestOf } from './exchange';

// These are custom parameters, which a host's global `ValidationPipe` leaves alone, rather than `@Body` and `@Query`.

/** Lets a parameter's decorator say something of its whole route. */
export function onRoute(decorator: MethodDecorator): ParameterDecorator {
  return (target, key = '') => {
    const descriptor = Object.getOwnPropertyDescriptor(target, key);
    if (descriptor) decorator(target, key, descriptor);
  };
}

/** The body, as a DTO if one is given. */
export function CheckedBody(type?: Type<object>): ParameterDecorator {
  return createParamDecorator((_: unknown, context: ExecutionContext) => {
    const { body } = requestOf(context);
    return type ? readDto(type, 'body', body) : body;
  })();
}

export function CheckedQuery(type: Type<object>): ParameterDecorator {
  return createParamDecorator(
    (_: unknown, context: ExecutionContext) => readDto(type, 'query', requestOf(context).query),
    fieldsOf(type).map((name) => onRoute(ApiQuery({ name, ...declarationOf(type, name) }))),
  )();
}

export function IdParam(what: string): ParameterDecorator {
  return Param('id', { transform: (id: string) => requireUuid(what, id) });
}

/** For a route with no filter. Passing over a `?version=` would answer another question than was asked. */
export function TakesNoQuery(): MethodDecorator {
  return UseGuards({
    canActivate(context: ExecutionContext): boolean {
      const names = Object.keys(requestOf(context).query).filter((name) => name !== 'token');
      if (names.length > 0) throw invalidRequest(names.map((name) => unknownField(name, [])));
      return true;
    },
  });
}
