import { branchesOf, type Direction, type ObjectShape, type Shape, type Surface } from './shape.ts'

const NOTHING = ['undefined', 'null']

/** Each way in which `next` could break a program that was written against `released`. */
export function findBreaks(released: Surface, next: Surface): string[] {
  /** A pair that is being compared counts as sound, which ends the recursion of a recursive type. */
  const compared = new Map<string, string[]>()

  function compare(was: Shape, now: Shape, direction: Direction, path: string): string[] {
    const [before, after] = [branchesOf(was), branchesOf(now)]
    if (direction === 'in' && after.includes('unknown')) return []
    const breaks = before.flatMap((branch) => {
      const alike = after.filter((candidate) => typeof candidate === typeof branch)
      const tries = alike.map((candidate) => compareBranch(branch, candidate, direction, path))
      if (tries.some((found) => found.length === 0)) return []
      return tries.length === 1 ? tries.flat() : [`${path} has lost or changed ${label(branch)}`]
    })
    const added = NOTHING.filter((name) => after.includes(name) && !before.includes(name))
    if (direction === 'out' && added.length > 0) breaks.push(`${path} may now be ${added.join(' or ')}`)
    return breaks
  }

  function compareBranch(was: Shape, now: Shape, direction: Direction, path: string): string[] {
    const changed = [`${path} was ${label(was)} and is ${label(now)}`]
    if (typeof was === 'string' || typeof now === 'string') {
      return was === now || (direction === 'in' && primitiveOf(was) === now) ? [] : changed
    }
    if ('ref' in was && 'ref' in now) {
      const key = `${direction} ${was.ref} ${now.ref}`
      if (!compared.has(key)) {
        compared.set(key, [])
        const [before = 'never', after = 'never'] = [released.types[was.ref], next.types[now.ref]]
        compared.set(key, compare(before, after, direction, was.ref))
      }
      return compared.get(key) ?? []
    }
    if ('generic' in was && 'generic' in now && was.generic === now.generic) {
      return was.of.flatMap((item, index) => compare(item, now.of[index] ?? 'never', direction, `${path}[]`))
    }
    if ('members' in was && 'members' in now) return compareMembers(was, now, was.isClass ? 'out' : direction, path)
    return changed
  }

  function compareMembers(was: ObjectShape, now: ObjectShape, direction: Direction, path: string): string[] {
    const [before, after] = [membersOf(was), membersOf(now)]
    const breaks: string[] = []
    for (const name of new Set([...before.keys(), ...after.keys()])) {
      const [old, current] = [before.get(name), after.get(name)]
      const isParameter = /^\(\d+\)$/.test(name)
      const flow = isParameter ? opposite(direction) : direction
      const where = `${path}${name.startsWith('(') || !path ? '' : '.'}${name}`
      const isNewDemand = flow === 'in' && current?.isOptional === false && old?.isOptional !== false
      if (isNewDemand) breaks.push(`${where} is now required`)
      if (!old) continue
      if (!current) breaks.push(`${where} is gone`)
      else if (flow === 'out' && current.isOptional && !old.isOptional) breaks.push(`${where} may now be absent`)
      else breaks.push(...compare(old.shape, current.shape, flow, where))
    }
    return breaks
  }

  const breaks = Object.entries(released.roots).flatMap(([name, was]) => {
    const now = next.roots[name]
    return now === undefined ? [`${name} is gone`] : compare(was, now, released.direction, name)
  })
  return [...new Set(breaks)]
}

function membersOf({ members }: ObjectShape): Map<string, { shape: Shape; isOptional: boolean }> {
  return new Map(
    Object.entries(members).map(([name, shape]) => [
      name.replace(/\?$/, ''),
      { shape, isOptional: name.endsWith('?') },
    ]),
  )
}

function opposite(direction: Direction): Direction {
  return direction === 'in' ? 'out' : 'in'
}

/** The type of which a literal is one value. */
function primitiveOf(shape: Shape): string | undefined {
  if (typeof shape !== 'string') return undefined
  if (shape.startsWith('"')) return 'string'
  if (shape === 'true' || shape === 'false') return 'boolean'
  return shape === 'integer' || /^-?\d/.test(shape) ? 'number' : undefined
}

function label(shape: Shape): string {
  if (typeof shape === 'string') return shape
  if ('ref' in shape) return shape.ref
  if ('generic' in shape) return `${shape.generic}<${shape.of.map(label).join(', ')}>`
  return 'anyOf' in shape ? shape.anyOf.map(label).join(' | ') : `{ ${Object.keys(shape.members).join(', ')} }`
}
