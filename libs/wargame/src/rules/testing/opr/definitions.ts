import { opr } from '../../../testing/skirmish';
import { wargame } from '../../../wargame';
import type { WargameDefinitions } from '../../content';
import type { Setting } from '../../core';

export const OPR = opr.document.definitions as Required<WargameDefinitions>;

export const withoutEffectsOf = (name: string) =>
  wargame.contentFormat.compile({
    ...OPR,
    rules: OPR.rules.map((rule) => (rule.name === name ? { ...rule, effects: [] } : rule)),
  });

export const withSwitch = (id: string, value: Setting['value']) =>
  wargame.contentFormat.compile({
    ...OPR,
    core: OPR.core.map((setting) => (setting.id === id ? { id, value } : setting)),
  });
