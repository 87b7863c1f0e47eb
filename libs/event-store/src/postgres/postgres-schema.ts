import { type Kysely, sql } from 'kysely';
import { SchemaTooNew, StoreMisconfigured } from '../errors';

export const COMMIT_CHANNEL = 'skald_events';

const MIGRATION_LOCK = 0x534b4c44; // "SKLD"

/** `event_schema` counts how many of these have run. Add to the end; never edit one that was released. */
const MIGRATIONS: readonly string[] = [
  `create table events (
     position bigint primary key,
     stream text collate "C" not null,
     version integer not null,
     type text not null,
     data text not null,
     metadata text,
     unique (stream, version)
   );

   -- Writers hold this one row until they commit, so positions become visible in order. A sequence would let a
   -- later position commit first, and a follower would pass over the earlier one.
   create table event_counter (position bigint not null);
   insert into event_counter values (0);

   -- A whole group of appends in one call, so that the counter is never held across the network. The first three
   -- arrays have an element for each append, the others one for each event. Returns the version each append found.
   create function append_events(
     streams text[], expected_versions bigint[], counts integer[], types text[], datas text[], metadatas text[]
   ) returns integer[] language plpgsql as $$
   declare
     first_position bigint;
     last_position bigint;
     found_version integer;
     found_versions integer[] := '{}';
     low integer := 1;
     high integer;
   begin
     if current_setting('synchronous_commit') = 'off' then
       set local synchronous_commit = on;
     end if;

     select position into strict first_position from event_counter for update;
     last_position := first_position;

     for i in 1 .. cardinality(streams) loop
       high := low + counts[i] - 1;
       found_version := coalesce(
         (select version from events where stream = streams[i] order by version desc limit 1), 0);
       found_versions := found_versions || found_version;
       if found_version = expected_versions[i] then
         insert into events (position, stream, version, type, data, metadata)
         select last_position + e.n, streams[i], found_version + e.n, e.type, e.data, e.metadata
         from unnest(types[low:high], datas[low:high], metadatas[low:high])
           with ordinality as e (type, data, metadata, n);
         last_position := last_position + counts[i];
       end if;
       low := high + 1;
     end loop;

     if last_position > first_position then
       update event_counter set position = last_position;
       notify ${COMMIT_CHANNEL};
     end if;
     return found_versions;
   end $$`,
  `-- Streams may now be truncated, which an older Skald would take for damage.

   -- The same as before, with one query and one insert for the whole group rather than for each append.
   create or replace function append_events(
     streams text[], expected_versions bigint[], counts integer[], types text[], datas text[], metadatas text[]
   ) returns integer[] language plpgsql as $$
   declare
     first_position bigint;
     last_position bigint;
     -- Of each stream, at the place of its first append in the group.
     latest_versions integer[];
     found_versions integer[];
     place integer;
     -- An element for each event. One that is not to be stored has no position.
     event_positions bigint[];
     event_streams text[];
     event_versions integer[];
     event integer := 0;
   begin
     if current_setting('synchronous_commit') = 'off' then
       set local synchronous_commit = on;
     end if;

     select position into strict first_position from event_counter for update;
     last_position := first_position;
     latest_versions := array(
       select coalesce((select version from events where stream = wanted.stream order by version desc limit 1), 0)
       from unnest(streams) with ordinality as wanted (stream, n) order by n);

     for i in 1 .. cardinality(streams) loop
       place := array_position(streams, streams[i]);
       found_versions[i] := latest_versions[place];
       for j in 1 .. counts[i] loop
         event := event + 1;
         event_streams[event] := streams[i];
         event_versions[event] := found_versions[i] + j;
         event_positions[event] := null;
         if found_versions[i] = expected_versions[i] then
           last_position := last_position + 1;
           event_positions[event] := last_position;
           latest_versions[place] := event_versions[event];
         end if;
       end loop;
     end loop;

     if last_position > first_position then
       insert into events (position, stream, version, type, data, metadata)
       select * from unnest(event_positions, event_streams, event_versions, types, datas, metadatas) as e (position)
       where e.position is not null;
       update event_counter set position = last_position;
       notify ${COMMIT_CHANNEL};
     end if;
     return found_versions;
   end $$`,
];

/** Brings the schema up to date. Servers that start together take turns. */
export async function migrate(db: Kysely<unknown>, label: string): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    const run = async <Row>(text: string): Promise<Row | undefined> =>
      (await sql.raw<Row>(text).execute(transaction)).rows[0];

    await run(`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const database = await run<{ encoding: string; versioned: boolean }>(
      `select current_setting('server_encoding') as encoding, to_regclass('event_schema') is not null as versioned`,
    );
    if (database?.encoding !== 'UTF8') throw new StoreMisconfigured(`${label} must have the UTF8 encoding`);
    if (!database.versioned) {
      await run('create table event_schema (version integer not null)');
      await run('insert into event_schema values (0)');
    }

    const version = (await run<{ version: number }>('select version from event_schema'))?.version ?? 0;
    if (version > MIGRATIONS.length) throw new SchemaTooNew(label, version, MIGRATIONS.length);
    if (version === MIGRATIONS.length) return;
    for (const migration of MIGRATIONS.slice(version)) await sql.raw(migration).execute(transaction);
    await run(`update event_schema set version = ${MIGRATIONS.length}`);
  });
}
