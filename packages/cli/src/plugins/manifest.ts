import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { tryParseJson } from '@tackle/plumbing'
import { decode } from '@tackle/text'
import * as z from 'zod'

/** A field of another shape is as good as absent. */
const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)

const Manifest = z.looseObject({
  name: lenient(z.string()),
  dependencies: lenient(z.record(z.string(), z.string())),
  peerDependencies: lenient(z.record(z.string(), z.string())),
  scripts: lenient(z.looseObject({ smoke: z.string() })),
  dsh: lenient(z.looseObject({ bundle: lenient(z.looseObject({ patch: z.string() })) })),
})

/** A folder's package.json. It is empty if there is no valid one. */
export function readManifest(folder: string): z.output<typeof Manifest> {
  const file = join(folder, 'package.json')
  const json = existsSync(file) ? tryParseJson(decode(readFileSync(file)).text) : undefined
  return Manifest.safeParse(json).data ?? {}
}
