import { join, resolve } from 'node:path'
import { catalog } from '@tackle/catalog'
import { ConfigError } from '@tackle/host'
import { namedPresets, placesOf, projectPresetPaths } from '@tackle/host/internal'
import { expandTilde, makePrivateFolder, ownCommand, projectFolders } from '@tackle/plumbing'
import { EXIT } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { print } from '../output.ts'
import { presetText, skillText } from '../scaffold/templates.ts'
import { forShell, requireName, writeNewFile, writeNewFolder } from '../scaffold/write.ts'

type NewFlags = Flags & { dir?: string; project?: boolean }

export function newPreset(flags: NewFlags, name?: string): number {
  const { home, cwd } = placesOf(flags)
  if (flags.project) {
    const file = projectPresetPaths(cwd).at(-1) ?? ''
    writeNewFile(file, presetText(name ?? "This project's agent", catalog.defaultPreset))
    print(`Wrote ${forShell(file)}. Edit it, then make it the default here: ${ownCommand()} trust`)
    return EXIT.done
  }
  if (name === undefined) throw new ConfigError('give the preset a name, or use --project.')
  requireName(name, 'preset')
  const folder = flags.dir ? resolve(cwd, expandTilde(flags.dir)) : join(makePrivateFolder(home), 'presets')
  const file = join(folder, `${name}.yml`)
  // One that takes the name of a built-in preset has to keep that one's limits.
  const isTaken = namedPresets({ home, catalog }).some((preset) => preset.name === name)
  writeNewFile(file, presetText(name, isTaken ? name : catalog.defaultPreset))
  print(`Wrote ${forShell(file)}. Use it with: ${ownCommand()} --preset ${flags.dir ? forShell(file) : name}`)
  return EXIT.done
}

export function newSkill(flags: NewFlags, given: string): number {
  const { cwd } = placesOf(flags)
  requireName(given, 'skill')
  const name = given.replaceAll('_', '-')
  const [root = cwd] = projectFolders(cwd)
  const folder = flags.dir ? resolve(cwd, expandTilde(flags.dir)) : join(root, '.agents', 'skills', name)
  writeNewFolder(folder, { 'SKILL.md': skillText(name) })
  print(`Wrote ${forShell(join(folder, 'SKILL.md'))}. Edit it, then try it: ${ownCommand()} run /${name}`)
  return EXIT.done
}
