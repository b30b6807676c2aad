import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, resolve } from 'node:path'
import { catalog } from '@tackle/catalog'
import { ConfigError } from '@tackle/host'
import { placesOf } from '@tackle/host/internal'
import { expandTilde } from '@tackle/plumbing'
import { EXIT } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { print, table } from '../output.ts'
import { standaloneFiles } from '../scaffold/standalone.ts'
import type { ToolNames } from '../scaffold/templates.ts'
import { findCheckout, wireIn, workspaceFiles } from '../scaffold/workspace.ts'

const MAX_NAME_LENGTH = 48

export function newTool(flags: Flags & { dir?: string; workspace?: boolean }, name: string): number {
  const names = namesFor(name)
  const { cwd } = placesOf(flags)
  const checkout = flags.workspace ? findCheckout(cwd) : undefined
  const folder = checkout ? join(checkout, 'packages', names.id) : resolve(cwd, expandTilde(flags.dir ?? name))
  writeNew(folder, checkout ? workspaceFiles(names) : standaloneFiles(names))
  if (checkout) wireIn(checkout, names)

  const tackle = checkout ? 'npm start --' : 'tackle'
  const preset = `--preset ${forShell(join(folder, 'preset.yml'))}`
  const test = checkout ? `npm test -- ${names.id}` : `cd ${forShell(folder)} && npm install && npm test`
  const steps = [
    [`  ${tackle} call ${names.tool} ${preset}`, '# call it, with no model'],
    [`  ${tackle} ${preset} --watch`, '# chat; each save is applied at once'],
    [`  ${test}`, '# test it'],
  ]
  print(
    `Wrote ${forShell(folder)}. The tool is declared in src/index.ts, and its work is in src/measure.ts. Next:\n\n${table(steps)}`,
  )
  return EXIT.done
}

function namesFor(name: string): ToolNames {
  if (!/^[a-z][a-z\d]*([-_][a-z\d]+)*$/.test(name) || name.length > MAX_NAME_LENGTH) {
    const rule = `Use up to ${MAX_NAME_LENGTH} lower-case letters, digits and hyphens, as in disk-usage`
    throw new ConfigError(`"${name}" cannot name a tool. ${rule}; choose the folder with --dir.`)
  }
  const tool = name.replaceAll('-', '_')
  const id = `tool-${name.replaceAll('_', '-').replace(/^tool-/, '')}`
  const taken = catalog.plugins.find((plugin) => plugin.name === `@tackle/${id}` || plugin.tools.includes(tool))
  if (taken) throw new ConfigError(`the name "${name}" is taken by ${taken.name}. Choose another.`)
  return { tool, id }
}

function writeNew(folder: string, files: Record<string, string>): void {
  if (existsSync(folder) && !(statSync(folder).isDirectory() && readdirSync(folder).every((name) => name === '.git'))) {
    throw new ConfigError(
      `${folder} already exists and is not empty; nothing was written. Choose another name or --dir.`,
    )
  }
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text, { flag: 'wx' })
  }
}

/** A path as the user would type it from here. */
function forShell(path: string): string {
  const near = relative('.', path).replaceAll('\\', '/')
  const shown = near.startsWith('..') || isAbsolute(near) ? path : `./${near}`
  return /^[\p{L}\p{N}_./:-]+$/u.test(shown) ? shown : `'${shown.replaceAll("'", `'\\''`)}'`
}
