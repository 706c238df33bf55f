import { expect, test } from 'vitest';
import { testDatabase } from '@/testing/database';
import { migrate } from './migrate';

const db = await testDatabase();

test("a scored forecast's mean probability gives way to the agent's first", () =>
  db.transaction(async () => {
    await db.raw('create schema earlier; set local search_path = earlier');
    await migrate(db, 4);
    await db.raw(`
      insert into users (id, name, email) values ('owner', 'Owner', 'owner@example.com');
      insert into forecasts (owner_id, kind, question, made_on, probability, mean_probability)
      values ('owner', 'live', 'Scored', '2020-01-01', 0.9, 0.7), ('owner', 'live', 'Open', '2020-01-01', 0.9, null);
      insert into forecast_updates (forecast_id, by, probability, at)
      select id, by, stated, now() from forecasts, (values (1, 'person', 0.1), (2, 'agent', 0.5), (3, 'agent', 0.9)) said (n, by, stated)
      order by n;
      insert into forecasts (owner_id, kind, question, made_on, probability, mean_probability)
      values ('owner', 'imported', 'Imported', '2020-01-01', 0.3, 0.3)`);
    await migrate(db);
    const { rows } = await db.raw('select question, first_probability from forecasts order by question');
    expect(rows.map(Object.values)).toEqual([
      ['Imported', 0.3],
      ['Open', null],
      ['Scored', 0.5],
    ]);
  }));

test('a run whose episode has no tags is left to be derived again', () =>
  db.transaction(async () => {
    await db.raw('create schema untagged; set local search_path = untagged');
    await migrate(db, 4);
    await db.raw(`
      insert into users (id, name, email) values ('owner', 'Owner', 'owner@example.com');
      insert into sessions (id, thread_id, owner_id, title) values (md5('')::uuid, md5('')::uuid, 'owner', 'Chat');
      insert into runs (id, root_id, session_id, owner_id, role, origin, message, indexed, created_at)
      select md5(message)::uuid, md5(message)::uuid, md5('')::uuid, 'owner', 'main', 'person', message, true, now()
      from unnest('{tagged,untagged}'::text[]) message;
      insert into episodes (run_id, owner_id, thread_id, at, terms, tags)
      select id, owner_id, session_id, now(), '', array_remove(array[message], 'untagged') from runs`);
    await migrate(db);
    const { rows } = await db.raw(
      'select message, indexed, tags from runs left join episodes on run_id = id order by message',
    );
    expect(rows.map(Object.values)).toEqual([
      ['tagged', true, ['tagged']],
      ['untagged', false, null],
    ]);
  }));

test('an error that was stored as text becomes a problem with that message', () =>
  db.transaction(async () => {
    await db.raw('create schema with_texts; set local search_path = with_texts');
    await migrate(db, 5);
    await db.raw(
      `
      insert into users (id, name, email) values ('owner', 'Owner', 'owner@example.com');
      insert into mcp_servers (owner_id, name, config, error)
      values ('owner', 'down', '', 'It said "no".'), ('owner', 'up', '', null)`,
    );
    await migrate(db);
    const { rows } = await db.raw('select error from mcp_servers order by name');
    expect(rows).toEqual([{ error: { message: 'It said "no".' } }, { error: null }]);
  }));
