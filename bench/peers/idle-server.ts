import 'reflect-metadata';
import { Body, Controller, HttpCode, Module, Post, ValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { Type } from 'class-transformer';
import { IsIn, IsInt, IsOptional, IsString, ValidateNested } from 'class-validator';

// A Nest route that validates a command in the usual way and does nothing. The decorators are called by hand, since
// the benchmark's loader does not compile them.

class Cell {}
class Order {}
const FIELDS: [object, string, PropertyDecorator[]][] = [
  [Cell.prototype, 'x', [IsInt()]],
  [Cell.prototype, 'y', [IsInt()]],
  [Order.prototype, 'type', [IsIn(['move', 'attack', 'end-turn'])]],
  [Order.prototype, 'actorId', [IsString()]],
  [Order.prototype, 'targetId', [IsOptional(), IsString()]],
  [Order.prototype, 'entropy', [IsOptional(), IsString()]],
  [Order.prototype, 'to', [IsOptional(), ValidateNested(), Type(() => Cell)]],
];
for (const [prototype, field, decorators] of FIELDS) Reflect.decorate(decorators, prototype, field);

class Commands {
  take() {
    return { ok: true };
  }
}
Reflect.defineMetadata('design:paramtypes', [Order], Commands.prototype, 'take');
Body()(Commands.prototype, 'take', 0);
Reflect.decorate(
  [Post(':id/commands'), HttpCode(200)],
  Commands.prototype,
  'take',
  Object.getOwnPropertyDescriptor(Commands.prototype, 'take'),
);
Controller('v1/battles')(Commands);

class App {}
Module({ controllers: [Commands] })(App);

void NestFactory.create(App, new FastifyAdapter(), { logger: false }).then(async (app) => {
  app.useGlobalPipes(new ValidationPipe({ whitelist: true, forbidNonWhitelisted: true }));
  await app.listen(0, '127.0.0.1');
  console.log(JSON.stringify({ url: await app.getUrl() }));
});
