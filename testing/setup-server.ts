import { tmpdir } from 'node:os';
import postgres from 'postgres';
import { openDatabase } from '@/db/database';
import { startPostgres } from './postgres';
import { findPostgres } from './programs.js';

/** One server for all test files, each of which copies its migrated database. A test that crashes a server starts its own. */
export default async function setup(project) {
  const server = await startPostgres(findPostgres(), undefined, ['--max_connections=300']);
  const admin = postgres(`${server.url}/postgres`);
  await admin`create database migrated`;
  await admin.end();
  await (await openDatabase({ url: `${server.url}/migrated`, home: tmpdir() })).close();
  project.provide('postgresUrl', server.url);
  return server.stop;
}
