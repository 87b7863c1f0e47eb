import { UseGuards } from '@nestjs/common';
import type { ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { unknownField } from './dto.pipe';
import { invalidRequest } from './problem';

/** For a route with no filter. Passing over a `?version=` would answer another question than was asked. */
export function TakesNoQuery(): MethodDecorator {
  return UseGuards({
    canActivate(context: ExecutionContext): boolean {
      const { query } = context.switchToHttp().getRequest<FastifyRequest>();
      const names = Object.keys(query as object).filter((name) => name !== 'token');
      if (names.length > 0) throw invalidRequest(names.map((name) => unknownField(name, [])));
      return true;
    },
  });
}
