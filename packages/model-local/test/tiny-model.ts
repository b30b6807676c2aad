import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { toHalf } from '../src/convert/floats.ts'

export const CHATML =
  '{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}<|im_start|>assistant\n'

/** The characters by which a byte-level tokenizer writes the 256 bytes. */
function byteTokens() {
  let next = 256
  const isShown = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173)
  return Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(isShown(byte) ? byte : next++))
}

/** The files of a real Llama model with seeded random weights, which llama.cpp loads in milliseconds. */
export function tinyModel({ template = CHATML, dtype = 'BF16', width = 64, inner = 128, config = {} } = {}) {
  const tokens = ['<|im_start|>', '<|im_end|>', ...byteTokens(), 'ab']
  const layer = {
    input_layernorm: [width],
    post_attention_layernorm: [width],
    'self_attn.q_proj': [width, width],
    'self_attn.k_proj': [width / 2, width],
    'self_attn.v_proj': [width / 2, width],
    'self_attn.o_proj': [width, width],
    'mlp.gate_proj': [inner, width],
    'mlp.up_proj': [inner, width],
    'mlp.down_proj': [width, inner],
  }
  const shapes = {
    'model.embed_tokens': [tokens.length, width],
    'model.norm': [width],
    ...Object.fromEntries(Object.entries(layer).map(([name, shape]) => [`model.layers.0.${name}`, shape])),
  }
  const json = (value) => Buffer.from(JSON.stringify(value))
  return {
    'model.safetensors': safetensors(shapes, dtype),
    'config.json': json({
      model_type: 'llama',
      hidden_size: width,
      intermediate_size: inner,
      num_hidden_layers: 1,
      num_attention_heads: 2,
      num_key_value_heads: 1,
      max_position_embeddings: 2048,
      vocab_size: tokens.length,
      ...config,
    }),
    'tokenizer.json': json({
      added_tokens: tokens.slice(0, 2).map((content, id) => ({ id, content, special: true })),
      pre_tokenizer: { type: 'ByteLevel' },
      model: { type: 'BPE', vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges: [['a', 'b']] },
    }),
    'tokenizer_config.json': json({ eos_token: '<|im_end|>', chat_template: template }),
  }
}

function safetensors(shapes, dtype) {
  let seed = 1
  const random = () => {
    seed = (seed * 48271) % 2147483647
    // Few enough digits that every format holds the number exactly.
    return ((seed % 255) - 127) / 256
  }
  const header = {}
  const data = []
  let offset = 0
  for (const [name, shape] of Object.entries(shapes)) {
    const values = new Float32Array(shape.reduce((a, b) => a * b)).map(random)
    const halves = () =>
      dtype === 'F16'
        ? Uint16Array.from(values, toHalf)
        : Uint16Array.from(new Uint32Array(values.buffer).map((bits) => bits >>> 16))
    const bytes = Buffer.from((dtype === 'F32' ? values : halves()).buffer)
    header[`${name}.weight`] = { dtype, shape, data_offsets: [offset, offset + bytes.length] }
    offset += bytes.length
    data.push(bytes)
  }
  const text = Buffer.from(JSON.stringify(header))
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, ...data])
}

/** A hub with the one repo acme/tiny, which HF_ENDPOINT names for the length of the test. `handle` may answer first. */
export async function startHub(t, files, handle = () => false) {
  const tree = Object.entries(files).map(([path, bytes]) => {
    const lfs = { oid: createHash('sha256').update(bytes).digest('hex') }
    return { type: 'file', path, size: bytes.length, ...(/\.(gguf|safetensors)$/.test(path) && { lfs }) }
  })
  const requests = []
  const server = createServer((request, response) => {
    const path = request.url.replace(/\?.*/, '')
    requests.push({ path, ...request.headers })
    if (handle(request, response)) return
    if (path === '/api/models/acme/tiny') return response.end('{"cardData": {"license": "mit"}}')
    if (path === '/api/models/acme/tiny/tree/main') return response.end(JSON.stringify(tree))
    const bytes = files[path.replace('/acme/tiny/resolve/main/', '')]
    if (!bytes) return response.writeHead(404).end()
    const [start, end] = request.headers.range.match(/\d+/g).map(Number)
    response.writeHead(206).end(bytes.subarray(start, end + 1))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  const before = process.env.HF_ENDPOINT
  process.env.HF_ENDPOINT = url
  t.after(() => {
    process.env.HF_ENDPOINT = before ?? ''
    server.close().closeAllConnections()
  })
  return { url, requests }
}
