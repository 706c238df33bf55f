// A real GGUF model of 100 KB, so that llama.cpp itself runs in tests. Its layers are all zeros, which leaves a table
// from one token to the next: everything leads to the token `says`. Under a grammar it picks at random.
const WIDTH = 32;
const TYPES = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };

const uint32 = (value: number) => Buffer.from(new Uint32Array([value]).buffer);
const uint64 = (value: number) => Buffer.from(new BigUint64Array([BigInt(value)]).buffer);
const float32 = (value: number) => Buffer.from(new Float32Array([value]).buffer);
const string = (text: string) => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);
const encode = { uint32, int32: uint32, float32, string };

function field(name: string, type: keyof typeof encode, value: unknown): Buffer {
  const values = Array.isArray(value) ? value : [value];
  const kind = Array.isArray(value)
    ? [uint32(TYPES.array), uint32(TYPES[type]), uint64(value.length)]
    : [uint32(TYPES[type])];
  return Buffer.concat([string(name), ...kind, ...values.map((item) => encode[type](item as never))]);
}

export function tinyGguf({ says, endless = false }: { says: string; endless?: boolean }): Buffer {
  const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
  const tokens = ['<unk>', '<s>', '</s>', ...bytes, says.replaceAll(' ', '▁')];
  const kinds = [TOKEN.unknown, TOKEN.control, TOKEN.control, ...bytes.map(() => TOKEN.byte), TOKEN.normal];
  const [END, SAYS] = [2, tokens.length - 1];
  const fields = [
    field('general.architecture', 'string', 'llama'),
    field('llama.context_length', 'uint32', 16_384),
    field('llama.embedding_length', 'uint32', WIDTH),
    field('llama.feed_forward_length', 'uint32', WIDTH),
    field('llama.block_count', 'uint32', 1),
    field('llama.attention.head_count', 'uint32', 1),
    field('llama.attention.layer_norm_rms_epsilon', 'float32', 1e-5),
    field('tokenizer.ggml.model', 'string', 'llama'),
    field('tokenizer.ggml.tokens', 'string', tokens),
    field('tokenizer.ggml.token_type', 'int32', kinds),
  ];

  const matrix = (name: string, rows: number, cell = (_row: number, _column: number) => 0) => ({
    name,
    shape: rows === 1 ? [WIDTH] : [WIDTH, rows],
    data: Float32Array.from({ length: rows * WIDTH }, (_, at) => cell(Math.floor(at / WIDTH), at % WIDTH)),
  });
  const layers = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  // Column 1 means "the last token was `says`", and column 0 any other.
  const next = [SAYS, endless ? SAYS : END];
  const tensors = [
    matrix('token_embd', tokens.length, (token, column) => Number(column === Number(token === SAYS))),
    matrix('output', tokens.length, (token, column) => (next[column] === token ? 10 : 0)),
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => matrix(name, 1, () => 1)),
    ...layers.map((name) => matrix(`blk.0.${name}`, WIDTH)),
  ];

  let offset = 0;
  const index = tensors.flatMap(({ name, shape, data }) => {
    const entry = [string(`${name}.weight`), uint32(shape.length), ...shape.map(uint64), uint32(0), uint64(offset)];
    offset += data.byteLength;
    return entry;
  });
  const counts = [uint64(tensors.length), uint64(fields.length)];
  const header = Buffer.concat([Buffer.from('GGUF'), uint32(3), ...counts, ...fields, ...index]);
  const padding = Buffer.alloc(-header.length & 31);
  return Buffer.concat([header, padding, ...tensors.map(({ data }) => Buffer.from(data.buffer))]);
}
