import { Inject, Module } from '@nestjs/common';
import type {
  DynamicModule,
  FactoryProvider,
  InjectionToken,
  ModuleMetadata,
  OnApplicationBootstrap,
  OnApplicationShutdown,
  OnModuleDestroy,
} from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { Rulesets } from '@skald/engine';
import { BattleTokens } from '../access/battle-tokens';
import { Callers } from '../access/callers';
import { EVENT_STORE, GAME_CONTENT, LOGGER, PURPOSE, READ_MODELS } from '../injection';
import { BackgroundWork } from '../operations/background-work';
import { Metrics } from '../operations/metrics';
import { Shutdown } from '../operations/shutdown';
import { Erasures } from '../projections/erasures';
import { Projector } from '../projections/projector';
import { LoadedRulesets } from '../rulesets/loaded-rulesets';
import { SpareTime } from '../scheduling/spare-time';
import { Keyring } from '../secrets/keyring';
import { Settings } from '../settings/settings';
import { Workers } from '../workers/workers';
import { KeyEpochs } from '../storage/key-epochs';
import { INSTALLATION } from './installation';
import type { Installation } from './installation';

export type InstallationSource = Pick<FactoryProvider<Installation>, 'useFactory' | 'inject'> &
  Pick<ModuleMetadata, 'imports'>;

const PARTS: readonly [InjectionToken, (installation: Installation) => unknown][] = [
  [PURPOSE, ({ purpose }) => purpose],
  [Settings, ({ settings }) => settings],
  [LOGGER, ({ logger }) => logger],
  [Rulesets, ({ rulesets }) => rulesets],
  [LoadedRulesets, ({ rulesets }) => rulesets],
  [GAME_CONTENT, ({ content }) => content],
  [EVENT_STORE, ({ storage }) => storage.events],
  [READ_MODELS, ({ readModels }) => readModels],
  [Keyring, ({ keyring }) => keyring],
];

/** What every feature may inject. Its tokens are Skald's own, so being global takes nothing from a host. */
@Module({})
export class InstallationModule implements OnApplicationBootstrap, OnModuleDestroy, OnApplicationShutdown {
  constructor(
    @Inject(INSTALLATION) private readonly installation: Installation,
    private readonly projector: Projector,
    private readonly background: BackgroundWork,
    private readonly shutdown: Shutdown,
    private readonly workers: Workers,
    erasures: Erasures,
  ) {
    erasures.erased$.subscribe(() => workers.forgetBattles());
  }

  static from({ imports = [], useFactory, inject }: InstallationSource): DynamicModule {
    const shared = [
      ...PARTS.map(([provide, partOf]) => ({ provide, useFactory: partOf, inject: [INSTALLATION] })),
      ...[
        Metrics,
        Shutdown,
        BackgroundWork,
        Projector,
        BattleTokens,
        Callers,
        SpareTime,
        Workers,
        KeyEpochs,
        Erasures,
      ],
    ];
    return {
      module: InstallationModule,
      global: true,
      imports: [...imports, DiscoveryModule],
      providers: [{ provide: INSTALLATION, useFactory, inject }, ...shared],
      exports: shared,
    };
  }

  async onApplicationBootstrap(): Promise<void> {
    if (this.installation.purpose === 'tool') return;
    await this.projector.checkHistory();
    this.background.start();
  }

  /** This ends the event streams, which would keep the HTTP server from closing. */
  onModuleDestroy(): void {
    this.shutdown.begin();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.shutdown.drained();
    await this.workers.close();
    await this.installation.storage.close();
  }
}
