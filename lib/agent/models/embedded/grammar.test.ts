import { expect, test } from 'vitest';
import { z } from 'zod';
import { engine } from '@/testing/engine';
import { importEngine } from './engine';
import { functionsOf, withoutOmitted } from './grammar';

const inputSchema = z.toJSONSchema(
  z.object({
    from: z.iso.date().describe('First day').optional(),
    link: z.url(),
    note: z.string().nullable(),
    tasks: z.array(z.object({ task: z.string().max(20_000), after: z.int().optional() })),
  }),
);

test('an optional property may be null, and a format that the grammar lacks is any text', () => {
  const { params } = functionsOf([{ type: 'function', name: 'plan', inputSchema }]).plan;
  expect(params.properties.from).toEqual({
    description: 'First day',
    oneOf: [{ type: 'null' }, { type: 'string', format: 'date' }],
  });
  expect(params.properties.link).toEqual({ type: 'string' });
  expect(params.properties.tasks.items.properties.after.oneOf).toEqual([{ type: 'null' }, { type: 'integer' }]);
});

test('a null is taken out only where it stands for leaving the property out', () => {
  const value = { from: null, link: 'x', note: null, tasks: [{ task: 'a', after: null }] };
  expect(withoutOmitted(value, inputSchema)).toEqual({ link: 'x', note: null, tasks: [{ task: 'a' }] });
});

/** As Pydantic writes nested models: version 2 with `$ref`, version 1 with `allOf` around it. */
const nested = {
  type: 'object',
  properties: {
    first: { $ref: '#/$defs/Leg' },
    hedge: { allOf: [{ $ref: '#/definitions/Side' }], description: 'Which way' },
    priced: { allOf: [{ $ref: '#/$defs/Leg' }, { properties: { price: { type: 'number' } }, required: ['price'] }] },
    tags: { type: ['array', 'null'], items: { type: 'string' } },
  },
  required: ['first', 'hedge', 'priced', 'tags'],
  definitions: { Side: { enum: ['long', 'short'] } },
  $defs: {
    Leg: {
      type: 'object',
      properties: { symbol: { type: 'string' }, next: { $ref: '#/$defs/Leg' } },
      required: ['symbol'],
    },
  },
};

test('a schema with $ref and allOf can be satisfied, also where it contains itself', async () => {
  const { params } = functionsOf([{ type: 'function', name: 'submit', inputSchema: nested }]).submit;
  const { getLlama } = await importEngine(engine.folder);
  const llama = await getLlama({ gpu: false, build: 'never' });
  const grammar = await llama.createGrammarForJsonSchema(params);
  const written = {
    first: { symbol: 'A', next: { symbol: 'B', next: null } },
    hedge: 'short',
    priced: { symbol: 'C', next: null, price: 2 },
    tags: ['x'],
  };
  expect(withoutOmitted(grammar.parse(JSON.stringify(written)), nested)).toEqual({
    ...written,
    first: { symbol: 'A', next: { symbol: 'B' } },
    priced: { symbol: 'C', price: 2 },
  });
  expect(() => grammar.parse(JSON.stringify({ ...written, hedge: 'flat' }))).toThrow();
  await llama.dispose();
});
