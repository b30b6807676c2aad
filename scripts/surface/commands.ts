import { COMMANDS, type CommandEntry } from '../../packages/cli/src/command-list/index.ts'
import { optionNamed } from '../../packages/cli/src/options.ts'
import { anyOf, memberName, type ObjectShape, type Shape, type Surface } from './shape.ts'

/** Each command's flags, and its arguments by position. */
export function commandsSurface(): Surface {
  return { direction: 'in', roots: Object.fromEntries(shapesOf(COMMANDS, 'tackle')), types: {} }
}

function shapesOf(entries: CommandEntry[], parent: string): [string, Shape][] {
  return entries.flatMap((entry): [string, Shape][] => {
    const [word, ...positions] = entry.usage.split(' ')
    const name = `${parent} ${word}`
    const below = shapesOf(entry.commands ?? [], name)
    if (!('load' in entry)) return below
    const members: ObjectShape['members'] = {}
    for (const [index, position] of positions.entries()) {
      const shape = position.includes('...') ? anyOf(['one', 'several']) : 'one'
      members[memberName(`argument ${index + 1}`, position.startsWith('['))] = shape
    }
    for (const option of [...entry.options, 'verbose' as const].map(optionNamed)) {
      const forms = option.optional ? ['switch', 'value'] : [option.required ? 'value' : 'switch']
      for (const flag of [option.long, option.short]) {
        if (flag) members[memberName(flag, !option.mandatory)] = anyOf(forms)
      }
    }
    return [[name, { members }], ...below]
  })
}
