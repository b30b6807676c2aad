import { readdirSync, statSync } from 'node:fs'
import { join, relative, resolve, sep } from 'node:path'
import { ConfigError } from '@tackle/host'
import { expandTilde } from '@tackle/plumbing'
import { readTask, type Task } from './task.ts'

const YAML = /\.ya?ml$/i

/** Reads the tasks that the paths name: a file, or each YAML file under a folder that is no task's policy or workspace. */
export async function findTasks(paths: string[]): Promise<Task[]> {
  const tasks = new Map<string, Task>()
  for (const path of paths.map((given) => resolve(expandTilde(given)))) {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats)
      throw new ConfigError(`there is no file or folder ${path}. Give a task's YAML file, or a folder of them.`)
    const found = stats.isDirectory() ? await tasksIn(path) : [await readTask(path, nameOf(path))]
    if (found.length === 0) throw new ConfigError(`there is no task in ${path}. Write one as NAME.yml, with a prompt.`)
    for (const task of found) tasks.set(task.name, task)
  }
  return [...tasks.values()]
}

/** Which files belong to a task is known only once all are read, so a fault waits until then. */
async function tasksIn(folder: string): Promise<Task[]> {
  const outcomes = new Map<string, Task | ConfigError>()
  const belongings: string[] = []
  for (const file of yamlFilesIn(folder)) {
    try {
      const task = await readTask(file, nameOf(file))
      outcomes.set(file, task)
      if (task.policy) belongings.push(task.policy)
      if (task.workspace && !isWithin(file, task.workspace)) belongings.push(task.workspace)
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error
      outcomes.set(file, error)
    }
  }
  const kept = [...outcomes].filter(([file]) => !belongings.some((path) => isWithin(file, path)))
  const faults = kept.map(([, outcome]) => outcome).filter((outcome) => outcome instanceof ConfigError)
  // A broken task leaves its policy unclaimed, and that file's fault alone would mislead.
  if (faults.length > 0) throw new ConfigError(faults.map(({ message }) => message).join('\n'))
  return kept.flatMap(([, outcome]) => (outcome instanceof ConfigError ? [] : outcome))
}

function yamlFilesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name)
      if (entry.isDirectory()) return yamlFilesIn(path)
      return YAML.test(entry.name) ? path : []
    })
}

function isWithin(file: string, place: string): boolean {
  return file === place || file.startsWith(place + sep)
}

function nameOf(file: string): string {
  return (isWithin(file, process.cwd()) ? relative('.', file) : file).replaceAll(sep, '/')
}
