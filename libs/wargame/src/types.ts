import type { Resolution } from '@skald/engine/rules';
import type { WargameCommand } from './battle/commands';
import type { WargameEvent } from './battle/events';
import type { WargameSetup, WargameSetupRequest } from './battle/setup';
import type { WargameState } from './battle/state';
import type { WargameContent, WargameDefinitions } from './rules/content';

export interface WargameTypes {
  id: 'wargame';
  setupRequest: WargameSetupRequest;
  setup: WargameSetup;
  definitions: WargameDefinitions;
  content: WargameContent;
  state: WargameState;
  command: WargameCommand;
  event: WargameEvent;
}

/** A command being played out. */
export type Play = Resolution<WargameTypes>;

/** A battle as it stands: enough to judge a command by, without playing it. */
export type Battle = Pick<Play, 'state' | 'content'>;
