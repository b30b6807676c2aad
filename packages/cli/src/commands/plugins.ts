import { existsSync, realpathSync, rmSync } from 'node:fs'
import { basename, sep } from 'node:path'
import { catalog } from '@tackle/catalog'
import { extraFolder, extraNames, hasExtra, isExtraName } from '@tackle/extras'
import { ConfigError } from '@tackle/host'
import { builtInPlugin, installFolder, packageNameOf, type Row, tryPreset } from '@tackle/host/internal'
import { messageOf, ownCommand } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import { EXIT } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { print, printJson, printWarning, table } from '../output.ts'
import { presetInUse } from '../plugins/in-use.ts'
import { recordUsers, usersOf } from '../plugins/package-rows.ts'
import { removeRow, setDisabled } from '../plugins/row-edits.ts'
import { Target, type TargetFlags } from '../plugins/target.ts'

export async function list(flags: Flags): Promise<number> {
  const { preset, places, cwd } = await presetInUse(flags)
  const rows = (await tryPreset(preset, places, cwd)).map(({ row, tools, configKeys, fault }) => ({
    id: row.id,
    name: row.name,
    source: builtInPlugin(catalog, row.name) ? 'built in' : (row.from ?? row.name),
    where: row.where,
    enabled: !row.disabled,
    tools,
    configKeys,
    problem: fault && messageOf(fault.error),
  }))
  const unused = catalog.plugins
    .filter((plugin) => !rows.some(({ name }) => name === plugin.name))
    .map(({ name, tools }) => ({ id: basename(name), tools }))
  const extras = extraNames().map((name) => ({ name, installed: hasExtra(name, places.home) }))
  if (flags.json) {
    printJson({ preset: preset.name, rows, unused, extras })
    return EXIT.done
  }
  const state = ({ enabled, problem, tools }: (typeof rows)[number]) => {
    if (problem) return 'broken'
    return enabled ? tools.join(', ') : 'disabled'
  }
  const add = `${ownCommand()} add`
  const indented = (lines: string[][]) => table(lines.map((cells) => ['', ...cells]))
  const sections = [
    `In the preset ${preset.name}:\n${indented(rows.map((row) => [row.id, row.source, state(row)]))}`,
    `Built in, and not in use (${add} ID):\n${indented(unused.map(({ id, tools }) => [id, tools.join(', ')]))}`,
    `Extras:\n${indented(extras.map(({ name, installed }) => [name, installed ? 'installed' : `${add} ${name}`]))}`,
  ]
  print(sections.join('\n\n'))
  for (const { problem } of rows) if (problem) printWarning(problem)
  return EXIT.done
}

export async function enable(flags: TargetFlags, id: string): Promise<number> {
  const target = await Target.open(flags)
  const row = findRow(target, id)
  if (row.disabled) {
    const text = setDisabled(target.text, row.id, false)
    const { fault } = (await target.try(text)).find((trial) => trial.row.id === row.id) ?? {}
    if (fault) throw fault.error
    await target.save(text)
  }
  print(`"${row.id}" is enabled in ${target.file}.`)
  return EXIT.done
}

export async function disable(flags: TargetFlags, id: string): Promise<number> {
  const target = await Target.open(flags)
  const row = findRow(target, id)
  await saveUnlessItBreaks(target, setDisabled(target.text, row.id, true))
  print(`"${row.id}" is disabled in ${target.file}.`)
  return EXIT.done
}

export async function remove(flags: TargetFlags, id: string): Promise<number> {
  const target = await Target.open(flags)
  const { home } = target.places
  if (isExtraName(id) && existsSync(extraFolder(id, home))) {
    rmSync(extraFolder(id, home), { recursive: true })
    print(`The extra "${id}" is removed.`)
    return EXIT.done
  }
  const hasRow = target.resolve().rows.some((row) => row.id === id || packageNameOf(row.name) === id)
  if (!hasRow && packageNameOf(id) === id && usersOf(home, id).includes(target.file))
    return removePresetPackage(target, id)
  const row = findRow(target, id)
  if (row.file !== target.file) {
    const advice = `To leave it out: ${ownCommand()} disable ${row.id}`
    throw new ConfigError(`the row "${row.id}" is inherited (${row.where}). ${advice}`)
  }
  const text = removeRow(target.text, row.id)
  await saveUnlessItBreaks(target, text)
  const name = packageNameOf(row.name)
  const users = name ? usersOf(home, name) : []
  const isStillUsed = target.resolve(text).rows.some((other) => packageNameOf(other.name) === name)
  const otherUsers = users.filter((file) => file !== target.file)
  if (name && users.includes(target.file) && !isStillUsed) recordUsers(home, name, otherUsers)
  print(`"${row.id}" is removed from ${target.file}.`)
  return EXIT.done
}

/** A package that holds only a preset has no row, and goes by its name. */
function removePresetPackage(target: Target, name: string): number {
  const { home } = target.places
  const folder = realpathSync(installFolder(home, name))
  if (target.resolve().files.some((file) => existsSync(file) && realpathSync(file).startsWith(folder + sep))) {
    throw new ConfigError(`${target.file} extends ${name}. Take it out of "extends" first.`)
  }
  const otherUsers = usersOf(home, name).filter((file) => file !== target.file)
  recordUsers(home, name, otherUsers)
  print(otherUsers.length > 0 ? `${name} stays installed, for ${otherUsers.join(', ')}.` : `${name} is removed.`)
  return EXIT.done
}

/** Other rows may need this one. A preset that is broken already can still be mended row by row. */
async function saveUnlessItBreaks(target: Target, text: string): Promise<void> {
  target.resolve(text)
  try {
    await target.try(text)
  } catch (error) {
    if (await target.try(target.text).catch(() => false)) throw error
  }
  await target.save(text)
}

function findRow(target: Target, id: string): Row {
  const { rows } = target.resolve()
  const row = rows.find((other) => other.id === id) ?? rows.find(({ name }) => name === id)
  if (row) return row
  const ids = rows.map((other) => other.id)
  const advice = builtInPlugin(catalog, `@tackle/${id}`) ? `To add it: ${ownCommand()} add ${id}` : didYouMean(id, ids)
  throw new ConfigError(`no row of ${target.file} has the id "${id}". ${advice}`)
}
