import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { makePrivateFolder } from '@tackle/plumbing'
import { decode, detectEncoding, loadEncoder } from '@tackle/text'
import type { Model } from './adapter.ts'
import { CONFIG_VERSION } from './config.ts'

/** A model to save. An `apiKey` of null removes the saved one. */
interface ModelChoice extends Model {
  apiKey?: string | null | undefined
  like?: string | undefined
}

/** Makes a model the default in a config.yml, which keeps its other keys, comments, encoding and line ends. */
export async function saveModelChoice(file: string, choice: ModelChoice): Promise<void> {
  const yaml = await import('yaml')
  makePrivateFolder(dirname(file))
  const exists = existsSync(file)
  const bytes = exists ? readFileSync(file) : Buffer.alloc(0)
  const { encoding, bomLength } = detectEncoding(bytes)
  const { text } = decode(bytes, { encoding })
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
  const edited = edit(yaml, text.replaceAll('\r\n', '\n'), choice).replaceAll('\n', lineEnd)
  const encode = await loadEncoder(encoding)
  replacePrivately(exists ? realpathSync(file) : file, Buffer.concat([bytes.subarray(0, bomLength), encode(edited)]))
}

function edit(yaml: typeof import('yaml'), text: string, choice: ModelChoice): string {
  const { label, provider, like, baseUrl, apiKey } = choice
  const { isMap, parseDocument } = yaml
  const document = parseDocument(text)
  if (!isMap(document.contents)) document.contents = null
  if (!document.has('version')) document.set('version', CONFIG_VERSION)
  document.set('model', label)
  for (const [key, value] of Object.entries({ like, baseUrl, apiKey })) {
    const path = ['providers', provider, key]
    if (value === null && document.hasIn(path)) document.deleteIn(path)
    if (!value) continue
    if (!isMap(document.get('providers'))) document.set('providers', document.createNode({}))
    document.setIn(path, value)
  }
  return document.toString({ lineWidth: 0 })
}

/** The key is never in a file that others can read, and a crash leaves the old config whole. */
function replacePrivately(file: string, bytes: Buffer): void {
  const temporary = `${file}.${process.pid}.tmp`
  try {
    writeFileSync(temporary, bytes, { mode: 0o600, flag: 'wx' })
    renameSync(temporary, file)
  } finally {
    rmSync(temporary, { force: true })
  }
}
