import { z } from 'zod';
import type { route } from '@/lib/http/route';
import { version } from '@/package.json';
import { ANSWERS } from './answers';

type Handler = ReturnType<typeof route>;

/** A route file: its path below `/api`, its text and its exports. */
type RouteFile = { path: string; source: string; handlers: Record<string, Handler> };

type Schema = z.core.JSONSchema.JSONSchema;

function schemaOf(shape: z.ZodType): Schema {
  const { $schema: _, ...schema } = z.toJSONSchema(shape, { io: 'input', unrepresentable: 'any' });
  return schema;
}

const json = (schema: Schema) => ({ 'application/json': { schema } });

const ERROR = schemaOf(z.object({ error: z.object({ code: z.string(), message: z.string() }) }));

function parametersOf(place: 'path' | 'query', shape?: z.ZodType) {
  const { properties = {}, required = [] } = shape ? schemaOf(shape) : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema: schema as Schema,
  }));
}

const templateOf = (path: string) => path.replace('/v1', '').replace(/\[(\w+)\]/g, '{$1}');

function operationOf({ path, source }: RouteFile, method: string, { access, accepts }: Handler) {
  const takesFile = method !== 'GET' && source.includes('readBytes(');
  const file = takesFile ? { content: { 'application/octet-stream': {} } } : undefined;
  const answer = ANSWERS[`${method} ${templateOf(path)}`];
  return {
    operationId: `${method}${path.replace('/v1', '')}`.toLowerCase().replace(/\W+/g, '_').replace(/_$/, ''),
    summary: new RegExp(`/\\*\\* (.+) \\*/\nexport const ${method} `).exec(source)?.[1],
    description: access === 'admin' ? 'Only for admins.' : undefined,
    tags: [path.split('/')[2] ?? ''],
    security: access === 'anyone' ? [] : undefined,
    parameters: [...parametersOf('path', accepts.params), ...parametersOf('query', accepts.query)],
    requestBody: accepts.body ? { required: true, content: json(schemaOf(accepts.body)) } : file,
    responses: {
      [accepts.status ?? 200]: { description: 'Done.', content: answer && json(schemaOf(answer)) },
      default: { $ref: '#/components/responses/Error' },
    },
  };
}

export type Operation = ReturnType<typeof operationOf>;

/**
 * The inputs come from each route's zod schemas, and the summary from the comment above its handler.
 * @public `scripts/openapi.js` calls it.
 */
export function openApiDocument(files: RouteFile[]) {
  const operationsOf = (file: RouteFile) =>
    Object.fromEntries(
      Object.entries(file.handlers).map(([method, handler]) => [
        method.toLowerCase(),
        operationOf(file, method, handler),
      ]),
    );
  return {
    openapi: '3.1.0',
    info: { title: 'FinBayes', version },
    servers: [{ url: '/api/v1' }],
    security: [{ token: [] }],
    paths: Object.fromEntries(files.map((file) => [templateOf(file.path), operationsOf(file)])),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { Error: { description: 'The message names the cause.', content: json(ERROR) } },
    },
  };
}

export type OpenApi = ReturnType<typeof openApiDocument>;
