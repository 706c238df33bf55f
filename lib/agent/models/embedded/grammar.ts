// node-llama-cpp builds its grammar from a dialect of JSON Schema: every property is required, a union is `oneOf`, and
// what it does not know can only be null or "".
import type { JSONSchema7, LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { ChatModelFunctions, GbnfJsonSchema } from 'node-llama-cpp';

type Schema = JSONSchema7 | boolean | undefined;

const FORMATS = ['date', 'time', 'date-time'];
const SCALAR = { type: ['string', 'number', 'boolean', 'null'] };

const itemsOf = ({ items }: JSONSchema7): Schema => (Array.isArray(items) ? true : items);

/** Lengths, ranges and patterns are left to the dispatcher, whose error tells the model how to fix the call. */
function translate(schema: Schema): object {
  if (typeof schema !== 'object') return SCALAR;
  const { description, type, format, required = [], properties = {}, additionalProperties } = schema;
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return { description, oneOf: choices.map(translate) };
  if (schema.const !== undefined) return { description, const: schema.const };
  if (schema.enum) return { description, enum: schema.enum };
  if (type === 'array') return { description, type, items: translate(itemsOf(schema)), minItems: schema.minItems };
  if (type === 'string' && format && FORMATS.includes(format)) return { description, type, format };
  if (type !== 'object') return { description, type: type ?? SCALAR.type };

  const fields = Object.entries(properties).map(([name, field]) => {
    const { description, ...shape }: { description?: string } = translate(field);
    return [
      name,
      required.includes(name) ? { description, ...shape } : { description, oneOf: [{ type: 'null' }, shape] },
    ];
  });
  const others = additionalProperties ? translate(additionalProperties) : false;
  return { description, type, properties: Object.fromEntries(fields), additionalProperties: others };
}

/** An optional property may be null, which stands for leaving it out. */
export function functionsOf(tools: LanguageModelV4CallOptions['tools'] = []): ChatModelFunctions {
  const functions = tools.filter((tool) => tool.type === 'function');
  return Object.fromEntries(
    functions.map(({ name, description, inputSchema }) => [
      name,
      { description, params: translate(inputSchema) as GbnfJsonSchema },
    ]),
  );
}

/** Takes out the nulls that stand for optional properties. */
export function withoutOmitted(value: unknown, schema: Schema): unknown {
  if (typeof schema !== 'object' || typeof value !== 'object' || value === null) return value;
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.reduce(withoutOmitted, value);
  if (Array.isArray(value)) return value.map((item) => withoutOmitted(item, itemsOf(schema)));
  const { properties = {}, required = [] } = schema;
  const omitted = (name: string, field: unknown) => field === null && name in properties && !required.includes(name);
  const kept = Object.entries(value).filter(([name, field]) => !omitted(name, field));
  return Object.fromEntries(kept.map(([name, field]) => [name, withoutOmitted(field, properties[name])]));
}
