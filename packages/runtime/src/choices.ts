// What a user can choose from, for completion and for an editor's menus.

import { catalog } from '@tackle/catalog'
import { type Agent, EFFORTS } from '@tackle/host'
import { fileOfPreset } from '@tackle/host/internal'
import type { Choice, CommandContext } from './commands.ts'

const LISTED_SESSIONS = 50
export const DEFAULT_EFFORT = 'default'

/** Each provider's usual model. */
export function suggestedModels({ mount }: Agent): string[] {
  return mount.models.providers().flatMap(({ name, defaultModel }) => (defaultModel ? `${name}/${defaultModel}` : []))
}

/** The model in use, those used earlier, and the usual one of each provider that has its key. */
export function modelChoices(agent: Agent): Choice[] {
  const details = new Map<string, string>()
  const add = (label: string, detail: string) => details.set(label, details.get(label) ?? detail)
  if (agent.model) add(agent.model.label, 'in use')
  for (const { model } of agent.session.eventsOf('context')) add(model, 'used earlier')
  for (const label of suggestedModels(agent)) if (isUsable(agent, label)) add(label, 'set up')
  return [...details].map(([value, detail]) => ({ value, detail, isCurrent: value === agent.model?.label }))
}

export function presetChoices({ agent, runtime }: CommandContext): Choice[] {
  const current = fileOfPreset(agent.harness.settings.preset, catalog)
  const choices = runtime.agents.presets().map(({ name, file, description, problem }) => {
    return { value: name, detail: problem ?? description, isCurrent: file === current }
  })
  if (choices.some(({ isCurrent }) => isCurrent)) return choices
  return [{ value: current, detail: 'in use', isCurrent: true }, ...choices]
}

export function effortChoices({ agent }: CommandContext): Choice[] {
  const { chosenEffort = DEFAULT_EFFORT } = agent.requester
  return [DEFAULT_EFFORT, ...EFFORTS].map((value) => ({
    value,
    detail: value === DEFAULT_EFFORT ? "as the preset or config.yml says, or else the model's own" : '',
    isCurrent: value === chosenEffort,
  }))
}

export function toolChoices({ agent }: CommandContext): Choice[] {
  return agent.explain().map(({ name, status }) => ({ value: name, detail: status }))
}

export function sessionChoices({ agent, runtime }: CommandContext): Choice[] {
  return runtime.chats
    .list(LISTED_SESSIONS)
    .filter(({ id, problem }) => id !== agent.session.header.id && !problem)
    .map(({ id, title, updatedAt }) => {
      const time = new Date(updatedAt).toLocaleString('sv').slice(5, 16)
      return { value: id, detail: `${time}  ${title}`, keywords: title, isDefault: true }
    })
}

function isUsable({ mount: { models } }: Agent, label: string): boolean {
  try {
    models.connect(models.choose({ option: label }))
    return true
  } catch {
    return false
  }
}
