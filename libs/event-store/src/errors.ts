export class VersionConflict extends Error {
  override readonly name = 'VersionConflict';

  constructor(
    readonly stream: string,
    readonly expectedVersion: number,
    readonly currentVersion: number,
  ) {
    super(`${stream} is at version ${currentVersion}, not ${expectedVersion}`);
  }
}

/** The store could not be reached, or could not write. The message never holds a password. */
export class StoreUnavailable extends Error {
  override readonly name = 'StoreUnavailable';
}

export class AppendTooLarge extends Error {
  override readonly name = 'AppendTooLarge';

  constructor(readonly bytes: number) {
    super(`an append of ${bytes} bytes is more than the store takes at once, which is 8 MiB at most`);
  }
}

/** The URL is wrong, or names something that this version cannot use. Trying again will not help. */
export class StoreMisconfigured extends Error {
  override readonly name = 'StoreMisconfigured';
}

export class SchemaTooNew extends StoreMisconfigured {
  constructor(store: string, found: number, known: number) {
    super(`${store} has schema version ${found}, and this Skald knows only up to ${known}: upgrade Skald`);
  }
}
