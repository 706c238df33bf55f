import { expect, test } from 'vitest';
import { z } from 'zod';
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
