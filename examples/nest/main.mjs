// A Nest application with a route of its own, and Skald under /combat.
// Run it with `node examples/nest/main.mjs`, and ask for a match: `curl -X POST localhost:3000/matches`.
import { Controller, Get, Inject, Module, Post } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { SkaldModule, SkaldService } from 'skald/nest';
import ticTacToe from '../rulesets/tic-tac-toe.mjs';

class MatchesController {
  results = { x: 0, o: 0, draw: 0 };

  constructor(skald) {
    this.skald = skald;
    skald.events$.subscribe(({ type, data }) => {
      if (type === 'BattleEnded') this.results[data.winner ?? 'draw'] += 1;
    });
  }

  /** The player is given a seat, and from then on talks to Skald's own routes. */
  async create() {
    const { battleId, seats } = await this.skald.createBattle({
      ruleset: 'tic-tac-toe',
      setup: { teams: [{ id: 'x' }, { id: 'o', controller: 'bot' }] },
      turnTimeoutSeconds: 60,
    });
    return { battleId, url: `/combat/v1/battles/${battleId}`, token: seats.x };
  }

  readResults() {
    return this.results;
  }
}

// Plain JavaScript has no syntax for these. In TypeScript they are @Controller('matches'), @Post() and so on.
const { prototype } = MatchesController;
Controller('matches')(MatchesController);
Inject(SkaldService)(MatchesController, undefined, 0);
Post()(prototype, 'create', Object.getOwnPropertyDescriptor(prototype, 'create'));
Get('results')(prototype, 'readResults', Object.getOwnPropertyDescriptor(prototype, 'readResults'));

class AppModule {}
Module({
  imports: [
    SkaldModule.forRoot({ prefix: 'combat', rulesets: [ticTacToe], data: process.env.DATA ?? './data' }),
  ],
  controllers: [MatchesController],
})(AppModule);

const app = await NestFactory.create(AppModule, new FastifyAdapter());
app.enableShutdownHooks();
await app.listen(process.env.PORT ?? 3000);
console.log(`Listening at ${await app.getUrl()}`);
