import { formatContentProblem } from '@skald/engine';
import { openStorage } from '@skald/event-store';
import type { Storage } from '@skald/event-store';
import type { Logger } from 'pino';
import { requireGameContent } from '../content/game-content';
import type { GameContent } from '../content/game-content';
import type { Purpose } from '../injection';
import type { LoadedRulesets } from '../rulesets/loaded-rulesets';
import type { Keyring } from '../secrets/keyring';
import { openKeyring } from '../secrets/open-keyring';
import type { Settings } from '../settings/settings';
import { SetupError } from '../settings/setup-error';
import { migrateReadModels } from '../storage/migrations';
import type { ReadModels } from '../storage/read-models';

/** All that the application needs from outside. It is opened first, so that a mistake in any of it is a plain message. */
export interface Installation {
  readonly purpose: Purpose;
  readonly settings: Settings;
  readonly logger: Logger;
  readonly rulesets: LoadedRulesets;
  readonly content: GameContent;
  readonly storage: Storage;
  readonly readModels: ReadModels;
  readonly keyring: Keyring;
}

export const INSTALLATION = Symbol('Installation');

export async function openInstallation(
  given: Pick<Installation, 'purpose' | 'settings' | 'logger' | 'rulesets'>,
): Promise<Installation> {
  const { settings, logger, rulesets } = given;
  const content = requireGameContent(rulesets, [settings.content]);
  for (const warning of content.problems) logger.warn(formatContentProblem(warning));

  let storage: Storage | undefined;
  try {
    storage = await openStorage(settings.storeUrl, {
      dataFolder: settings.data,
      warn: logger.warn.bind(logger),
    });
    const keyring = await openKeyring(settings, storage.events, given.purpose);
    return { ...given, content, storage, keyring, readModels: await migrateReadModels(storage.readModels) };
  } catch (error) {
    await storage?.close();
    throw error instanceof SetupError
      ? error
      : new SetupError(`Cannot open the store: ${(error as Error).message}`, { cause: error });
  }
}
