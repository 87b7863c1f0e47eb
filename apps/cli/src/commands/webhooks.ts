import { plural } from '@skald/engine';
import { NewWebhookDto, readDto, requireUuid, Webhooks } from '@skald/server';
import type { WebhookView } from '@skald/server';
import type { JsonOption, StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { complain, say, sayJson } from '../terminal';

type Options = StoreOptions & JsonOption;

export async function list(options: Options): Promise<void> {
  const webhooks = await withExistingStore(options, async (bench) => {
    await bench.projector.reachHead();
    return bench.get(Webhooks).list();
  });
  if (options.json) sayJson({ webhooks });
  else say(webhooks.length > 0 ? webhooks.flatMap(describe) : 'There are no webhooks.');
}

export async function add(
  url: string,
  options: Options & Partial<Record<'type' | 'practice' | 'cursor', string>>,
): Promise<void> {
  const { type, practice, cursor } = options;
  const body = readDto(NewWebhookDto, 'body', {
    url,
    types: type?.split(','),
    practice: practice && practice === 'true',
    cursor,
  });
  const created = await withExistingStore(options, (bench) => bench.get(Webhooks).create(body, undefined));
  for (const warning of created.warnings ?? []) complain(warning);
  if (options.json) sayJson(created);
  else say(`Webhook ${created.webhookId}`, `Its secret, which is not shown again: ${created.secret}`);
}

export async function end(webhookId: string, options: Options): Promise<void> {
  await withExistingStore(options, (bench) => bench.get(Webhooks).end(requireUuid('webhook', webhookId)));
  if (options.json) sayJson({ webhookId });
  else say(`Ended webhook ${webhookId}.`);
}

function describe({
  webhookId,
  url,
  types,
  practice,
  position,
  lag,
  lagSeconds,
  failures,
  lastFailure,
}: WebhookView): string[] {
  const only = practice === undefined ? '' : practice ? ', only of practice' : ', not of practice';
  const behind = lag === 0 ? 'up to date' : `${plural(lag, 'event')} and ${Math.round(lagSeconds)} s behind`;
  const failing = failures === 0 ? 'last failed' : `has failed ${plural(failures, 'time')} running, last`;
  return [
    `${webhookId}  ${url}`,
    `  ${types?.join(', ') ?? 'every event'}${only}; at ${position}, ${behind}`,
    ...(lastFailure ? [`  ${failing} at ${lastFailure.at}: ${lastFailure.reason}`] : []),
  ];
}
