import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Scope } from '@tackle/testkit'
import { commandsSurface } from './commands.ts'
import { configSurface } from './config.ts'
import { exportsSurface } from './exports.ts'
import { jsonSurface } from './json-output.ts'
import { routesSurface } from './routes.ts'
import type { Surface } from './shape.ts'

const DIST = fileURLToPath(new URL('../../dist', import.meta.url))

/** How each part of the released surface is read from the product as it is now. */
export const SURFACES: Record<string, (t: Scope) => Surface | Promise<Surface>> = {
  exports: () => exportsSurface(DIST),
  commands: commandsSurface,
  config: configSurface,
  json: (t) => jsonSurface(t, DIST),
  routes: (t) => routesSurface(t, DIST),
}

const fileOf = (name: string) => new URL(`../../test/surface/${name}.json`, import.meta.url)

export function readSnapshot(name: string): Surface {
  return JSON.parse(readFileSync(fileOf(name), 'utf8'))
}

/** An entry to a line, in order, so that a change shows as a small diff. */
export function writeSnapshot(name: string, { direction, roots, types }: Surface): void {
  const table = (entries: Surface['roots']) => {
    const lines = Object.entries(entries).map((entry) => entry.map((part) => JSON.stringify(part)).join(': '))
    return `{\n${lines.sort().join(',\n')}\n}`
  }
  writeFileSync(
    fileOf(name),
    `{\n"direction": "${direction}",\n"roots": ${table(roots)},\n"types": ${table(types)}\n}\n`,
  )
}
