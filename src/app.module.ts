import { Module } from '@nestjs/common';
import type { DynamicModule } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { Rulesets } from '@skald/engine';
import { AuditModule } from './audit/audit.module';
import { BattlesModule } from './battles/battles.module';
import { CharactersModule } from './characters/characters.module';
import { ContentApiModule } from './content/content-api.module';
import { EVENT_STORE, GAME_CONTENT, LOGGER, READ_MODELS } from './injection';
import type { Installation } from './installation';
import { OddsModule } from './odds/odds.module';
import { OperationsModule } from './operations/operations.module';
import { INSTALLED_RULESETS } from './rulesets/installed-rulesets';
import { Keyring } from './secrets/keyring';
import { Settings } from './settings/settings';
import { SimulationsModule } from './simulations/simulations.module';
import { TacticsModule } from './tactics/tactics.module';
import { WargameModule } from './wargame/wargame.module';

@Module({
  imports: [
    CqrsModule.forRoot(),
    OperationsModule,
    BattlesModule,
    TacticsModule,
    WargameModule,
    CharactersModule,
    ContentApiModule,
    AuditModule,
    OddsModule,
    SimulationsModule,
  ],
})
export class AppModule {
  static of({ settings, logger, storage, readModels, keyring, content }: Installation): DynamicModule {
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Keyring, useValue: keyring },
      { provide: Rulesets, useValue: INSTALLED_RULESETS },
      { provide: LOGGER, useValue: logger },
      { provide: EVENT_STORE, useValue: storage.events },
      { provide: READ_MODELS, useValue: readModels },
      { provide: GAME_CONTENT, useValue: content },
    ];
    return { module: AppModule, global: true, providers, exports: providers };
  }
}
