import { isObject, type JsonObject } from '@tackle/plumbing'
import { anyOf, listOf, memberName, type ObjectShape, type Shape } from './shape.ts'

/** Fields whose content is a tool's or a user's own, and no shape of ours. */
const FREE_FORM = new Set(['args', 'value', 'parameters', 'files', 'data'])

/** The shape that some JSON values have in common. Objects are told apart by their `type`. */
export function shapeOfSamples(values: unknown[]): Shape {
  const lists = values.filter((value) => Array.isArray(value))
  const objects = values.filter(isObject)
  const types = [...new Set(objects.map(({ type }) => type))].sort()
  return anyOf([
    ...values.filter((value) => typeof value !== 'object').map((value) => typeof value),
    ...(values.includes(null) ? ['null'] : []),
    ...(lists.length > 0 ? [listOf(shapeOfSamples(lists.flat()))] : []),
    ...types.map((type) => shapeOfObjects(objects.filter((object) => object.type === type))),
  ])
}

function shapeOfObjects(objects: JsonObject[]): ObjectShape {
  const members: ObjectShape['members'] = {}
  for (const key of new Set(objects.flatMap(Object.keys))) {
    const values = objects.filter((object) => key in object).map((object) => object[key])
    const name = memberName(key, values.length < objects.length)
    if (key === 'type') members[name] = JSON.stringify(values[0])
    else members[name] = FREE_FORM.has(key) ? 'unknown' : shapeOfSamples(values)
  }
  return { members }
}
