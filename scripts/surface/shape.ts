/**
 * What a program can rely on in a type, a schema or a command. A string is a primitive, a literal,
 * or a type that is not ours.
 */
export type Shape =
  | string
  | { anyOf: Shape[] }
  | { generic: string; of: Shape[] }
  /** An entry of the surface's `types`. Its name is only a label, so a private type can be renamed. */
  | { ref: string }
  | ObjectShape

export interface ObjectShape {
  /** An optional member's name ends in `?`. A function's members are `(0)`, `(1)`... and `()`. */
  members: Record<string, Shape>
  /** Only tackle makes these, so a new member asks nothing of a program. */
  isClass?: true
}

/** `in` is what a program hands to tackle, and `out` what it gets back. */
export type Direction = 'in' | 'out'

export interface Surface {
  direction: Direction
  roots: Record<string, Shape>
  types: Record<string, Shape>
}

export function anyOf(branches: Shape[]): Shape {
  const flat = branches.flatMap(branchesOf)
  const distinct = [...new Map(flat.map((branch) => [JSON.stringify(branch), branch])).values()]
  const [only] = distinct
  return only !== undefined && distinct.length === 1 ? only : { anyOf: distinct }
}

export function branchesOf(shape: Shape): Shape[] {
  return typeof shape === 'object' && 'anyOf' in shape ? shape.anyOf : [shape]
}

export function listOf(item: Shape): Shape {
  return { generic: 'Array', of: [item] }
}

export function memberName(name: string, isOptional: boolean): string {
  return isOptional ? `${name}?` : name
}
