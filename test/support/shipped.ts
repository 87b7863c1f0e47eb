import { Rulesets } from '@skald/engine';
import { tactics } from '@skald/tactics/plugin';
import { wargame } from '@skald/wargame/plugin';

export const SHIPPED = new Rulesets([tactics, wargame]);
