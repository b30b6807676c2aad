import { statSync } from 'node:fs'
import { join } from 'node:path'
import { type HubReference, parseHubReference, pathOfModel } from './reference.ts'
import type { ModelStore } from './store.ts'

/** Where the model `local/NAME` is. */
type Location =
  { kind: 'file'; path: string } | { kind: 'folder'; path: string } | { kind: 'missing'; reference: HubReference }

export function locateModel(name: string, store: ModelStore): Location {
  const path = pathOfModel(name)
  if (path) return { kind: statSync(path).isDirectory() ? 'folder' : 'file', path }
  const reference = parseHubReference(name)
  const stored = store.find(reference)
  return stored ? { kind: 'file', path: join(stored.folder, stored.file) } : { kind: 'missing', reference }
}
