import { formatContentProblem } from '@skald/engine';
import { openStorage } from '@skald/event-store';
import type { Storage } from '@skald/event-store';
import type { Logger } from 'pino';
import { requireGameContent } from './content/content-folder';
import type { GameContent } from './content/content-folder';
import { INSTALLED_RULESETS } from './rulesets/installed-rulesets';
import type { Keyring } from './secrets/keyring';
import { openKeyring } from './secrets/open-keyring';
import { SetupError } from './settings/setup-error';
import type { Settings } from './settings/settings';
import { migrateReadModels } from './storage/migrations';
import type { ReadModels } from './storage/read-models';

/** All that the application needs from outside. It is opened first, so that a mistake in any of it is a plain message. */
export interface Installation {
  readonly settings: Settings;
  readonly logger: Logger;
  readonly content: GameContent;
  readonly storage: Storage;
  readonly readModels: ReadModels;
  readonly keyring: Keyring;
}

export async function openInstallation(settings: Settings, logger: Logger): Promise<Installation> {
  const content = requireGameContent(INSTALLED_RULESETS, [settings.content]);
  for (const warning of content.problems) logger.warn(formatContentProblem(warning));

  let storage: Storage | undefined;
  try {
    storage = await openStorage(settings.storeUrl, { dataFolder: settings.data });
    const keyring = await openKeyring(settings, storage.events);
    return {
      settings,
      logger,
      content,
      storage,
      keyring,
      readModels: await migrateReadModels(storage.readModels),
    };
  } catch (error) {
    await storage?.close();
    throw error instanceof SetupError
      ? error
      : new SetupError(`Cannot open the store: ${(error as Error).message}`, { cause: error });
  }
}
