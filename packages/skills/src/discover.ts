import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { messageOf, projectFolders } from '@tackle/plumbing'
import type { Workspace } from '@tackle/workspace'

const PROJECT_FOLDERS = ['.agents/skills', '.claude/skills']

export interface Skill {
  name: string
  description: string
  /** The real path of the skill's folder. */
  folder: string
  /** It is in `$TACKLE_HOME`, where the user put it. */
  isPersonal: boolean
}

type Paths = Pick<Workspace, 'root' | 'confined' | 'resolve' | 'isProtected' | 'fallbackEncodings'>

/** The skills of the project and of the user. Of two with one name, the nearer to the working folder wins. */
export async function discoverSkills(home: string, workspace: Paths): Promise<{ skills: Skill[]; warnings: string[] }> {
  const projects = workspace.confined ? [workspace.root] : projectFolders(workspace.root).reverse()
  const personal = join(home, 'skills')
  const shelves = [...projects.flatMap((folder) => PROJECT_FOLDERS.map((name) => join(folder, name))), personal]
  const skills = new Map<string, Skill>()
  const warnings: string[] = []

  async function add(file: string, folderName: string, isPersonal: boolean): Promise<void> {
    const found = { folder: realpathSync.native(dirname(file)), isPersonal }
    const { name = folderName, description, isManual } = await readSkill(found, workspace)
    const winner = skills.get(name)
    // Projects keep a copy of one skill in each agent's folder, which is no mistake.
    if (winner && winner.description !== description) throw new Error(`${winner.folder} has the same name. Rename one`)
    if (!winner && !isManual) skills.set(name, { name, description, ...found })
  }

  for (const shelf of shelves.filter((folder) => existsSync(folder))) {
    const skip = (path: string) => (error: unknown) =>
      warnings.push(`The skill ${path} is left out: ${messageOf(error)}.`)
    for (const name of namesIn(shelf, skip(shelf))) {
      const file = join(shelf, name, 'SKILL.md')
      if (existsSync(file)) await add(file, name, shelf === personal).catch(skip(file))
    }
  }
  return { skills: [...skills.values()], warnings }
}

/** Checks the path at each read, since a project's files can be replaced by links at any time. */
export async function readSkill({ folder, isPersonal }: Pick<Skill, 'folder' | 'isPersonal'>, workspace: Paths) {
  const file = join(folder, 'SKILL.md')
  const real = isPersonal ? realpathSync.native(file) : workspace.resolve(file, 'read').real
  if (workspace.isProtected(real) || !statSync(real).isFile()) throw new Error('it is not a plain file. Make it one')
  const { readSkillFile } = await import('./parse.ts')
  return readSkillFile(real, workspace.fallbackEncodings)
}

function namesIn(folder: string, onError: (error: unknown) => void): string[] {
  try {
    return readdirSync(folder).sort()
  } catch (error) {
    onError(error)
    return []
  }
}
