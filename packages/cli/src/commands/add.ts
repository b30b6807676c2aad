import { basename, dirname, join, relative, sep } from 'node:path'
import { catalog } from '@tackle/catalog'
import {
  type ExtraName,
  type Gpu,
  hasExtra,
  installExtra,
  installedGpu,
  isExtraName,
  replaceFolder,
  withStagingFolder,
} from '@tackle/extras'
import { ConfigError } from '@tackle/host'
import {
  builtInPlugin,
  type CatalogEntry,
  idOf,
  installFolder,
  placesOf,
  type Row,
  type RowTrial,
} from '@tackle/host/internal'
import { messageOf, ownCommand } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import { EXIT, interruptible } from '../exit.ts'
import { print, report } from '../output.ts'
import { fetchPackage } from '../plugins/fetch.ts'
import { recordUsers, rowsOfPackage, usersOf } from '../plugins/package-rows.ts'
import { addRow, type NewRow, setDisabled } from '../plugins/row-edits.ts'
import { isPluginFile, localPathOf, OUR_PACKAGES } from '../plugins/spec.ts'
import { Target, type TargetFlags } from '../plugins/target.ts'

export function add(flags: TargetFlags & { gpu?: Gpu }, spec: string): Promise<number> {
  if (spec.trim() === '') throw new ConfigError(`name what to add, as in: ${ownCommand()} add tool-web`)
  if (flags.gpu && spec !== 'local') throw new ConfigError(`--gpu goes only with: ${ownCommand()} add local`)
  const { home, cwd } = placesOf(flags)
  return interruptible(async (signal) => {
    const builtIn = builtInPlugin(catalog, spec) ?? builtInPlugin(catalog, `@tackle/${spec}`)
    if (isExtraName(spec)) await addExtra(spec, home, signal, flags.gpu)
    else if (builtIn) await addBuiltIn(await Target.open(flags), builtIn, signal)
    else if (OUR_PACKAGES.test(spec)) {
      const names = catalog.plugins.map(({ name }) => name)
      throw new ConfigError(`there is no built-in plugin ${spec}. ${didYouMean(spec, names)}`)
    } else await addOutside(await Target.open(flags), spec, localPathOf(spec, cwd), signal)
    return EXIT.done
  })
}

async function addExtra(name: ExtraName, home: string, signal: AbortSignal, gpu?: Gpu): Promise<void> {
  if (!hasExtra(name, home) || (gpu && gpu !== installedGpu(home))) {
    await installExtra(name, home, { gpu: gpu ?? installedGpu(home, name), signal, onProgress: report })
  }
  print(`The extra "${name}" is installed.`)
}

async function addBuiltIn(target: Target, { name, extra }: CatalogEntry, signal: AbortSignal): Promise<void> {
  const id = target.resolve().rows.find((row) => row.name === name)?.id ?? basename(name)
  const { home } = target.places
  const addItsRow = () => addRows(target, [{ id, name }], signal)
  if (!extra || !isExtraName(extra) || hasExtra(extra, home)) return addItsRow()
  await installExtra(extra, home, { gpu: installedGpu(home, extra), signal, onProgress: report, confirm: addItsRow })
}

async function addOutside(target: Target, spec: string, path: string | undefined, signal: AbortSignal): Promise<void> {
  const { home } = target.places
  if (path && isPluginFile(path)) {
    return addRows(target, [{ id: idOf({ name: path }) ?? spec, name: pathInPreset(path, target) }], signal)
  }

  const source = path ? pathInPreset(path, target) : withoutLogin(spec)
  await withStagingFolder(join(home, 'plugins'), async (staged) => {
    const name = await fetchPackage(spec, path, staged, { signal, onProgress: report })
    const from = source === name ? undefined : source
    const rows = rowsOfPackage(name, join(staged, 'node_modules', name)).map((row) => ({ ...row, from }))
    const users = usersOf(home, name)
    await replaceFolder(installFolder(home, name), staged, async () => {
      recordUsers(home, name, [...users, target.file])
      if (rows.length > 0) await addRows(target, rows, signal)
      else print(`Installed ${name}, which holds a preset. Use it with --preset ${name}, or name it under "extends".`)
    })
  })
}

/** A project's preset is shared, so its paths have to hold on another machine. */
function pathInPreset(path: string, { file, places }: Target): string {
  const near = relative(dirname(file), path).replaceAll('\\', '/')
  if (file.startsWith(places.home + sep) || near === '') return path
  return near.startsWith('../') ? near : `./${near}`
}

/** A password in a URL must not reach a shared preset. */
function withoutLogin(spec: string): string {
  return spec.replace(/(https?:\/\/)[^/@]*@/, '$1')
}

/** Saves the preset only once it has started with the rows. */
async function addRows(target: Target, wanted: NewRow[], signal: AbortSignal): Promise<void> {
  let { text } = target
  const present = target.resolve().rows
  const ids = wanted.map((row) => {
    const twin = present.find(({ name }) => name === row.name)
    if (twin?.disabled) text = setDisabled(text, twin.id, false)
    if (twin) return twin.id
    const id = freeId(row.id, present)
    text = addRow(text, { ...row, id })
    return id
  })
  const trials = (await target.try(text, ids)).filter(({ row }) => ids.includes(row.id))
  for (const { row, fault } of trials) {
    if (fault && (fault.stage === 'import' || row.config)) throw fault.error
    // It needs config that only the user can give. Until then it must not stop the start.
    if (fault) text = setDisabled(text, row.id, true)
  }
  signal.throwIfAborted()
  await target.save(text)
  for (const trial of trials) print(describe(trial, target.file))
  if (target.isUntrusted) print(`To use this preset, run: ${ownCommand()} trust`)
}

/** Under a taken id, `@team/hooks` would push out the built-in row, and its rules with it. */
function freeId(wanted: string, rows: Row[]): string {
  let id = wanted
  for (let count = 2; rows.some((row) => row.id === id); count++) id = `${wanted}-${count}`
  return id
}

function describe({ row, tools, configKeys, fault }: RowTrial, file: string): string {
  const advice = `Give the row its config, then run: ${ownCommand()} enable ${row.id}`
  const state = fault
    ? `  It is disabled, since ${messageOf(fault.error)}\n  ${advice}`
    : `  tools: ${tools.join(', ') || 'none'}`
  return `"${row.id}" is in ${file}.\n${state}\n  config keys: ${configKeys.join(', ') || 'none'}`
}
