import { startPostgres } from './postgres';
import { findPostgres } from './programs.js';

export default async function setup(project) {
  const server = await startPostgres(findPostgres());
  project.provide('postgresUrl', server.url);
  return server.stop;
}
