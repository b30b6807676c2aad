import { join, resolve } from 'node:path'
import { catalog } from '@tackle/catalog'
import { ConfigError } from '@tackle/host'
import { placesOf } from '@tackle/host/internal'
import { expandTilde, ownCommand } from '@tackle/plumbing'
import { EXIT } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { print, table } from '../output.ts'
import { standaloneFiles } from '../scaffold/standalone.ts'
import type { ToolNames } from '../scaffold/templates.ts'
import { findCheckout, wireIn, workspaceFiles } from '../scaffold/workspace.ts'
import { forShell, requireName, writeNewFolder } from '../scaffold/write.ts'

export function newTool(flags: Flags & { dir?: string; workspace?: boolean }, name: string): number {
  const names = namesFor(name)
  const { cwd } = placesOf(flags)
  const checkout = flags.workspace ? findCheckout(cwd) : undefined
  const folder = checkout ? join(checkout, 'packages', names.id) : resolve(cwd, expandTilde(flags.dir ?? name))
  writeNewFolder(folder, checkout ? workspaceFiles(names) : standaloneFiles(names))
  if (checkout) wireIn(checkout, names)

  const tackle = checkout ? 'npm start --' : ownCommand()
  const preset = `--preset ${forShell(join(folder, 'preset.yml'))}`
  const test = checkout ? `npm test -- ${names.id}` : `cd ${forShell(folder)} && npm install && npm test`
  const steps = [
    [`  ${tackle} call ${names.tool} ${preset}`, '# call it, with no model'],
    [`  ${tackle} ${preset} --watch`, '# chat; each save is applied at once'],
    [`  ${test}`, '# test it'],
    [`  ${tackle} eval ${forShell(join(folder, 'evals'))} ${preset}`, '# does a model pick it?'],
  ]
  const layout = 'The tool is declared in src/index.ts, and its work is in src/measure.ts.'
  print(`Wrote ${forShell(folder)}. ${layout} Next:\n\n${table(steps)}`)
  return EXIT.done
}

function namesFor(name: string): ToolNames {
  requireName(name, 'tool')
  const tool = name.replaceAll('-', '_')
  const id = `tool-${name.replaceAll('_', '-').replace(/^tool-/, '')}`
  const taken = catalog.plugins.find((plugin) => plugin.name === `@tackle/${id}` || plugin.tools.includes(tool))
  if (taken) throw new ConfigError(`the name "${name}" is taken by ${taken.name}. Choose another.`)
  return { tool, id }
}
