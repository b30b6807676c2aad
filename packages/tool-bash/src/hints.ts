import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expandTilde } from '@tackle/plumbing'

const RC_FILES = ['.bashrc', '.bash_profile', '.profile', '.zshrc', '.zprofile']
const NOT_FOUND = /[:：] ?([\w-]+)[:：] ?(?:command not found|not found|未找到命令)$/m
/** conda may be on the PATH while the function that activates an environment is missing. */
const NOT_INITIALIZED = /Run '(conda) init'/
const EDITOR_FAILED = /problem with the editor 'false'/

/** The way on, where a command failed for want of what a person's own shell would have had. */
export function hintsFor(output: string, { seesHome }: { seesHome: boolean }): string[] {
  if (EDITOR_FAILED.test(output)) {
    return ['There is no editor. Set GIT_SEQUENCE_EDITOR to a command that edits the list, or to true.']
  }
  const [, name] = NOT_FOUND.exec(output) ?? NOT_INITIALIZED.exec(output) ?? []
  return name && seesHome ? RC_FILES.flatMap((file) => howToLoad(name, file) ?? []).slice(0, 1) : []
}

/** Quotes nothing of the file but a script's path, since rc files hold keys. */
function howToLoad(name: string, file: string): string | undefined {
  const lines = readLines(join(homedir(), file))
  const definition = new RegExp(`^(?:(?:function|alias)\\s+${name}(?![\\w-])|${name}\\s*\\(\\))`)
  const loader = new RegExp(`^(?:eval|source|\\.|\\[|if|__\\w+=|export PATH=).*(?<![\\w-])${name}(?![\\w-])`)
  const index = lines.findIndex((line) => definition.test(line) || loader.test(line))
  if (index < 0) return undefined
  const cause = `${name} is set up in ~/${file} (line ${index + 1}), which this shell does not read.`
  const script = loadedScript(name, lines)
  if (script) return `${cause} Load it with: . "${script}"`
  const shell = file.startsWith('.z') ? 'zsh' : 'bash'
  return `${cause} Load it with: . ~/${file} (or, if that is for interactive shells only, use ${shell} -ic '${name} …').`
}

/** The script, such as nvm.sh, that the lines load for a command. */
function loadedScript(name: string, lines: string[]): string | undefined {
  const assignments = lines.map((line) => /^(?:export )?(\w+)="?([^"\s]*)"?$/.exec(line) ?? [])
  const variables = new Map(assignments.map(([, variable, value]) => [variable, value])).set('HOME', homedir())
  const expand = (text: string) => text.replace(/\$\{?(\w+)\}?/g, (whole, variable) => variables.get(variable) ?? whole)
  return lines
    .flatMap((line) => line.split(/[\s"']+/))
    .filter((word) => word.endsWith(`/${name}.sh`))
    .map((word) => expandTilde(expand(expand(word))))
    .find((path) => existsSync(path))
}

function readLines(file: string): string[] {
  try {
    return readFileSync(file, 'utf8')
      .split('\n')
      .map((line) => line.trim())
  } catch {
    return []
  }
}
