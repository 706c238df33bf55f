import { z } from 'zod';
import { bytes } from '@/lib/http/body';
import type { route } from '@/lib/http/route';
import { version } from '@/package.json';
import { ANSWERS, failure } from './answers';

type Handler = ReturnType<typeof route>;

type Schema = z.core.JSONSchema.JSONSchema;

function schemaOf(shape: z.ZodType): Schema {
  const { $schema: _, ...schema } = z.toJSONSchema(shape, { io: 'input', unrepresentable: 'any' });
  return schema;
}

const json = (schema: Schema) => ({ 'application/json': { schema } });

const ERROR = schemaOf(z.object({ error: failure }));

function parametersOf(place: 'path' | 'query', shape?: z.ZodType) {
  const { properties = {}, required = [] } = shape ? schemaOf(shape) : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema: schema as Schema,
  }));
}

const contentOf = (body: z.ZodType) => (body === bytes ? { 'application/octet-stream': {} } : json(schemaOf(body)));

const templateOf = (path: string) => path.replace(/\[(\w+)\]/g, '{$1}');

function operationOf(path: string, method: string, { access, accepts }: Handler) {
  const answer = ANSWERS[`${method} ${templateOf(path)}`];
  return {
    operationId: `${method}${path}`.toLowerCase().replace(/\W+/g, '_').replace(/_$/, ''),
    summary: accepts.summary,
    description: access === 'admin' ? 'Only for admins.' : undefined,
    tags: [path.split('/')[1] ?? ''],
    security: access === 'anyone' ? [] : undefined,
    parameters: [...parametersOf('path', accepts.params), ...parametersOf('query', accepts.query)],
    requestBody: accepts.body && { required: true, content: contentOf(accepts.body) },
    responses: {
      [accepts.status ?? 200]: { description: 'Done.', content: answer && json(schemaOf(answer)) },
      default: { $ref: '#/components/responses/Error' },
    },
  };
}

export type Operation = ReturnType<typeof operationOf>;

/**
 * Describes what the routes declare. `files` has each route file's exports, by its folder below `/api/v1`.
 * @public `scripts/openapi.js` calls it.
 */
export function openApiDocument(files: Record<string, Record<string, Handler>>) {
  const operationsOf = (path: string, handlers: Record<string, Handler>) =>
    Object.fromEntries(
      Object.entries(handlers).map(([method, handler]) => [method.toLowerCase(), operationOf(path, method, handler)]),
    );
  return {
    openapi: '3.1.0',
    info: { title: 'FinBayes', version },
    servers: [{ url: '/api/v1' }],
    security: [{ token: [] }],
    paths: Object.fromEntries(
      Object.entries(files).map(([path, handlers]) => [templateOf(path), operationsOf(path, handlers)]),
    ),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { Error: { description: 'The message names the cause.', content: json(ERROR) } },
    },
  };
}

export type OpenApi = ReturnType<typeof openApiDocument>;
