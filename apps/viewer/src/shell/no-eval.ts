import { config } from 'zod/v4/core';

// Zod tries `new Function` as the rulesets declare their schemas, which the page's policy would report.
config({ jitless: true });
