// node-llama-cpp builds its grammar from a dialect of JSON Schema: every property is required, a union is `oneOf`, a
// `$ref` leads only into `$defs`, and what it does not know can only be null or "".
import type { JSONSchema7, LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { ChatModelFunctions, GbnfJsonSchema } from 'node-llama-cpp';

type Translate = (schema: Schema) => { description?: string };

const FORMATS = ['date', 'time', 'date-time'];
const SCALAR = ['string', 'number', 'boolean', 'null'];

type Schema = JSONSchema7 | boolean | undefined;

/** What a `$ref` such as `#/$defs/Leg` points to. */
function targetOf(ref: string, root: JSONSchema7): Schema {
  if (!/^#(\/|$)/.test(ref)) return undefined;
  const steps = decodeURIComponent(ref).split('/').slice(1);
  const names = steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  return names.reduce<unknown>((part, name) => Object(part)[name], root) as Schema;
}

function merge(first: JSONSchema7, second: JSONSchema7): JSONSchema7 {
  const merged = { ...first, ...second, required: [...(first.required ?? []), ...(second.required ?? [])] };
  if (!first.properties || !second.properties) return merged;
  const properties = { ...first.properties };
  for (const [name, field] of Object.entries(second.properties)) {
    const earlier = first.properties[name];
    properties[name] = earlier ? { allOf: [earlier, field] } : field;
  }
  return { ...merged, properties };
}

/** One level of a schema, with what its `$ref` and its `allOf` say written into it. */
function wholeSchema(schema: Schema, root: JSONSchema7, within: Schema[] = []): JSONSchema7 {
  if (typeof schema !== 'object' || within.includes(schema)) return {};
  const { $ref, allOf = [], ...own } = schema;
  const parts: Schema[] = $ref ? [targetOf($ref, root), ...allOf] : allOf;
  return [...parts.map((part) => wholeSchema(part, root, [...within, schema])), own].reduce(merge);
}

const itemsOf = ({ items }: JSONSchema7): Schema => (Array.isArray(items) ? true : items);

function objectOf({ required = [], properties = {}, additionalProperties }: JSONSchema7, translate: Translate) {
  const fields = Object.entries(properties).map(([name, field]) => {
    const { description, ...shape } = translate(field);
    return [
      name,
      required.includes(name) ? { description, ...shape } : { description, oneOf: [{ type: 'null' }, shape] },
    ];
  });
  const others = additionalProperties ? translate(additionalProperties) : false;
  return { type: 'object', properties: Object.fromEntries(fields), additionalProperties: others };
}

/** Lengths, ranges and patterns are left to the dispatcher, whose error tells the model how to fix the call. */
function shapeOf(schema: JSONSchema7, translate: Translate): object {
  const { type = schema.properties ? 'object' : SCALAR, format } = schema;
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return { oneOf: choices.map(translate) };
  if (schema.const !== undefined) return { const: schema.const };
  if (schema.enum) return { enum: schema.enum };
  if (Array.isArray(type) && type.some((each) => each === 'object' || each === 'array')) {
    return { oneOf: type.map((each) => shapeOf({ ...schema, type: each } as JSONSchema7, translate)) };
  }
  if (type === 'array') return { type, items: translate(itemsOf(schema)), minItems: schema.minItems };
  if (type === 'string' && format && FORMATS.includes(format)) return { type, format };
  return type === 'object' ? objectOf(schema, translate) : { type };
}

function paramsOf(root: JSONSchema7): GbnfJsonSchema {
  const names = new Map<string, string>();
  const $defs: Record<string, object> = {};

  function inPlace(schema: Schema) {
    const whole = wholeSchema(schema, root);
    return { description: whole.description, ...shapeOf(whole, translate) };
  }

  /** What refers to other parts gets a name, since it may contain itself. */
  function translate(schema: Schema): { description?: string; $ref?: string } {
    if (typeof schema !== 'object' || !(schema.$ref || schema.allOf)) return inPlace(schema);
    const { description, ...part } = schema;
    const key = JSON.stringify(part);
    if (!names.has(key)) {
      const name = `Part${names.size + 1}`;
      names.set(key, name);
      $defs[name] = inPlace(part);
    }
    return { description, $ref: `#/$defs/${names.get(key)}` };
  }

  const params = inPlace(root);
  return (names.size ? { ...params, $defs } : params) as GbnfJsonSchema;
}

/** An optional property may be null, which stands for leaving it out. */
export function functionsOf(tools: LanguageModelV4CallOptions['tools'] = []): ChatModelFunctions {
  const functions = tools.filter((tool) => tool.type === 'function');
  return Object.fromEntries(
    functions.map(({ name, description, inputSchema }) => [name, { description, params: paramsOf(inputSchema) }]),
  );
}

/** Takes out the nulls that stand for optional properties. */
export function withoutOmitted(value: unknown, root: JSONSchema7, part: Schema = root): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const schema = wholeSchema(part, root);
  const within = (inner: unknown, field: Schema = true) => withoutOmitted(inner, root, field);
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.reduce(within, value);
  if (Array.isArray(value)) return value.map((item) => within(item, itemsOf(schema)));
  const { properties = {}, required = [], additionalProperties } = schema;
  const omitted = (name: string, field: unknown) => field === null && name in properties && !required.includes(name);
  const kept = Object.entries(value).filter(([name, field]) => !omitted(name, field));
  return Object.fromEntries(
    kept.map(([name, field]) => [name, within(field, properties[name] ?? additionalProperties)]),
  );
}
