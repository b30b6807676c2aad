import { lstatSync, readdirSync, realpathSync, renameSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'

/**
 * `npm install -g git+...` prepares its clone with a nested install that inherits `--global`. That one moves the real
 * folder aside and leaves a link to the clone, which is then deleted, so the command would dangle. This undoes the swap.
 */
export function restoreGlobalFolder() {
  const { _PACOTE_NO_PREPARE_: isGitInstall, npm_config_global: isGlobal, npm_config_prefix: prefix } = process.env
  if (!isGitInstall || isGlobal !== 'true' || !prefix) return
  const modules = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules')
  const installed = join(modules, 'tackle')
  const isLink = lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()
  if (!isLink || realpathSync(installed) !== realpathSync('.')) return
  const aside = readdirSync(modules).find((name) => name.startsWith('.tackle-'))
  if (!aside) return
  unlinkSync(installed)
  renameSync(join(modules, aside), installed)
}
