import { ROLES } from '../../src/access/allow';
import { SchemaComparison } from './schema-breaches';

type Json = ReturnType<typeof JSON.parse>;

/** What a program that was written against one OpenAPI document would miss in another. */
export function routeBreaches(then: Json, now: Json): string[] {
  const requests = new SchemaComparison({ then, now }, 'request');
  const replies = new SchemaComparison({ then, now }, 'reply');
  const bodies = (comparison: SchemaComparison, old: Json, heir: Json, at: string) =>
    Object.entries<Json>(old?.content ?? {}).flatMap(([mediaType, { schema }]) => {
      const twin = heir?.content?.[mediaType];
      if (!twin) return [`${at} as ${mediaType} is gone`];
      // Any other body is text, whatever its schema says of what the text holds.
      return mediaType.endsWith('json') ? comparison.breaches(schema, twin.schema, at) : [];
    });

  const breachesOf = (old: Json, heir: Json, route: string): string[] => {
    if (!heir) return [`${route} is gone`];
    const twinIn = ({ parameters = [] }: Json, { name, in: place }: Json) =>
      parameters.find((other: Json) => other.name === name && other.in === place);
    const rankOf = (operation: Json) => ROLES.indexOf(operation['x-least-role'] ?? 'operator');
    return [
      ...(heir.operationId === old.operationId ? [] : [`${route} is no longer called ${old.operationId}`]),
      ...(rankOf(heir) < rankOf(old) ? [`${route} is closed to ${old['x-least-role']}`] : []),
      ...(old.parameters ?? []).flatMap((parameter: Json) => {
        const [twin, at] = [twinIn(heir, parameter), `${route} ${parameter.name}`];
        return twin ? requests.breaches(parameter.schema, twin.schema, at) : [`${at} is gone`];
      }),
      ...(heir.parameters ?? [])
        .filter((parameter: Json) => parameter.required && !twinIn(old, parameter)?.required)
        .map(({ name }: Json) => `${route} ${name} is now required`),
      ...(heir.requestBody?.required && !old.requestBody?.required ? [`${route} now needs a body`] : []),
      ...bodies(requests, old.requestBody, heir.requestBody, `${route} body`),
      ...Object.entries<Json>(old.responses).flatMap(([status, response]) => {
        const twin = heir.responses[status] ?? (status.startsWith('2') ? undefined : heir.responses.default);
        return twin ? bodies(replies, response, twin, `${route} ${status}`) : [`${route} ${status} is gone`];
      }),
    ];
  };

  const breaches = Object.entries<object>(then.paths).flatMap(([path, item]) =>
    Object.entries(item).flatMap(([method, old]) =>
      breachesOf(old, now.paths[path]?.[method], `${method.toUpperCase()} ${path}`),
    ),
  );
  // No route refers to the socket's frames.
  const frames = Object.entries({ ClientFrame: requests, ServerFrame: replies }).flatMap(
    ([name, comparison]) => {
      const [old, heir] = [then, now].map(({ components }) => components.schemas[name]);
      return old && heir ? comparison.breaches(old, heir, name) : [];
    },
  );
  // Generated code names its types after these.
  const names = Object.keys(then.components.schemas).filter((name) => !(name in now.components.schemas));
  return [...new Set([...breaches, ...frames]), ...names.map((name) => `the schema ${name} is gone`)];
}
