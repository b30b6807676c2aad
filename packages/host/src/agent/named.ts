import { messageOf } from '@tackle/plumbing'
import type { Model } from '../models/adapter.ts'
import type { ModelSources } from '../models/choose.ts'
import type { Mount } from '../preset/mount.ts'
import type { Agent } from './agent.ts'

/** An agent that `--agent` or a subagent's `agent` can name. */
export interface NamedAgent {
  id: string
  description?: string | undefined
  /** `provider/model`. */
  model?: string | undefined
  /** The `file:line` of its entry. */
  where: string
}

/** A named agent's own model takes the place of the preset's and of its parent's. */
export function modelOf(
  mount: Mount,
  { id, parent }: Pick<Agent, 'id' | 'parent'>,
  sources: ModelSources,
): Model | undefined {
  const { models, preset } = mount
  // A model may have been set up since the preset was loaded.
  if (!parent) models.refresh()
  const usual = () => (parent && !sources.option ? parent.model : models.choose({ ...sources, preset: preset.model }))
  const named = mount.namedAgents.items.find((agent) => agent.id.toLowerCase() === id?.trim().toLowerCase())
  if (!named?.model || sources.option || id === parent?.id) return usual()

  const { model: label, where } = named
  try {
    const own = models.choose(parent ? { option: label } : { ...sources, preset: { label, where } })
    // A base URL was given for one provider, and must not get another's key.
    const baseUrl = parent && own?.provider === parent.model?.provider ? parent.model?.baseUrl : own?.baseUrl
    return models.connect(own && { ...own, baseUrl }).model
  } catch (error) {
    // A policy file written for another harness may name a provider that is not set up here.
    mount.warn(`${where}: the agent "${named.id}" runs on the usual model, not ${label}, since ${messageOf(error)}`)
    return usual()
  }
}
