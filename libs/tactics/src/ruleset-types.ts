import type { TacticsCommand } from './battle/commands';
import type { TacticsEvent } from './battle/events';
import type { TacticsState } from './battle/state';
import type { TacticsContent } from './content/content';
import type { TacticsDefinitions } from './content/definitions';
import type { EnteredSetup } from './setup/characters';
import type { TacticsSetup } from './setup/setup';

/** Apart from the ruleset, which imports every mechanic, so that a `Fight` can name its resolution. */
export interface TacticsTypes {
  id: 'tactics';
  setupRequest: EnteredSetup;
  setup: TacticsSetup;
  definitions: TacticsDefinitions;
  content: TacticsContent;
  state: TacticsState;
  command: TacticsCommand;
  event: TacticsEvent;
}
