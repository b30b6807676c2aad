import { realpathSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { messageOf } from '@tackle/plumbing'
import type { Workspace } from '@tackle/workspace'
import type { SkillFile } from './parse.ts'
import { shelvesOf, skillFoldersOn } from './shelves.ts'

export interface Skill extends Omit<SkillFile, 'body'> {
  name: string
  /** The real path of the skill's folder. */
  folder: string
  /** It is in the user's own folders, and not the project's. */
  isPersonal: boolean
}

type Paths = Pick<Workspace, 'root' | 'confined' | 'resolve' | 'isProtected' | 'fallbackEncodings'>

/** The skills of the project and of the user. Of two with one name, the nearer to the working folder wins. */
export async function discoverSkills(home: string, workspace: Paths): Promise<{ skills: Skill[]; warnings: string[] }> {
  const skills = new Map<string, Skill>()
  const warnings: string[] = []

  async function add(folder: string, isPersonal: boolean): Promise<void> {
    const found = { folder: realpathSync.native(folder), isPersonal }
    const { name = basename(folder), body: _, ...fields } = await readSkill(found, workspace)
    const winner = skills.get(name)
    if (!winner) skills.set(name, { ...fields, ...found, name })
    // Projects keep a copy of one skill in each agent's folder, which is no mistake.
    else if (winner.description !== fields.description)
      throw new Error(`${winner.folder} has the same name. Rename one`)
  }

  for (const shelf of shelvesOf(home, workspace)) {
    for (const folder of skillFoldersOn(shelf.folder, (warning) => warnings.push(warning))) {
      await add(folder, shelf.isPersonal).catch((error) =>
        warnings.push(`The skill ${join(folder, 'SKILL.md')} is left out: ${messageOf(error)}.`),
      )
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
