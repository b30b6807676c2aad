import type { AvailableCommand, SessionConfigOption } from '@agentclientprotocol/sdk'
import type { CommandContext } from '@tackle/runtime'

/** Each option is a menu for the slash command of its name, which also sets it. */
const OPTIONS = [
  { id: 'preset', name: 'Preset', category: 'mode' },
  { id: 'model', name: 'Model', category: 'model' },
  { id: 'effort', name: 'Effort', category: 'thought_level' },
]

export function configOptionsOf(context: CommandContext): SessionConfigOption[] {
  const commands = context.runtime.commandsOf(context.agent)
  return OPTIONS.flatMap((option) => {
    const choices = commands.find(({ name }) => name === option.id)?.choices?.(context) ?? []
    const current = choices.find(({ isCurrent }) => isCurrent)
    if (!current) return []
    const options = choices.map(({ value, detail }) => ({ value, name: value, description: detail }))
    return { ...option, type: 'select', currentValue: current.value, options }
  })
}

export function isOption(id: string): boolean {
  return OPTIONS.some((option) => option.id === id)
}

export function availableCommandsOf({ agent, runtime }: CommandContext): AvailableCommand[] {
  return runtime
    .commandsOf(agent)
    .map(({ name, description, argument }) => ({ name, description, input: argument ? { hint: argument } : undefined }))
}
