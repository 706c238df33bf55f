// Writes dist/openapi.json from the bundled routes under app/api/v1.
import { readFileSync, writeFileSync } from 'node:fs';

const { files, openApiDocument } = await import(new URL('../dist/routes.js', import.meta.url).href);

const described = Object.entries(files)
  .filter(([folder]) => folder.startsWith('/api/v1/'))
  .map(([folder, handlers]) => ({
    path: folder.slice('/api'.length),
    source: readFileSync(`app${folder}/route.ts`, 'utf8').replaceAll('\r', ''),
    handlers,
  }));
writeFileSync('dist/openapi.json', JSON.stringify(openApiDocument(described)));
