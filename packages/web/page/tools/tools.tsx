import { useState } from 'preact/hooks'
import type { ServerInfo, ToolDetails } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { count, sentence } from '../format.ts'
import { Problem } from '../parts.tsx'
import { useLoaded } from '../requests.ts'
import { CallForm } from './call-form.tsx'

interface ToolsProps {
  info: ServerInfo
  preset: string
  onPreset(name: string): void
  /** A policy may depend on the model. */
  model: string | undefined
  reloads: number
}

const GROUPS: Record<string, ToolDetails['status'][]> = {
  Visible: ['visible'],
  'Through another tool': ['indirect'],
  Hidden: ['hidden', 'unavailable', 'disabled', 'unknown'],
  'Not in this preset': ['absent'],
}

export function Tools({ info, preset, onPreset, model, reloads }: ToolsProps) {
  const { value, error } = useLoaded(
    async () => ({ preset, ...(await api.preset(preset, model)) }),
    [preset, model, reloads],
  )
  const [chosen, setChosen] = useState<string>()
  const tools = !error && value?.preset === preset ? value.tools : []
  const tool = tools.find(({ name }) => name === chosen) ?? tools.find(({ status }) => status === 'visible')

  return (
    <div class="tools">
      <nav aria-label="Tools">
        <select aria-label="Preset" value={preset} onChange={({ currentTarget }) => onPreset(currentTarget.value)}>
          {info.presets.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </select>
        {Object.entries(GROUPS).map(([label, statuses]) => {
          const members = tools.filter(({ status }) => statuses.includes(status))
          const buttons = members.map(({ name, reason, parameters }) => (
            <button
              type="button"
              class={parameters ? '' : 'off'}
              title={reason}
              aria-current={name === tool?.name}
              onClick={() => setChosen(name)}
            >
              {name}
            </button>
          ))
          return members.length > 0 && [<h2>{`${label} · ${members.length}`}</h2>, buttons]
        })}
      </nav>
      <div class="page">
        <div class="column tool">
          <Problem text={error?.message} />
          {tool && (
            <>
              <h1>
                {tool.name} <span class={`tag ${tool.status}`}>{tool.status}</span>
              </h1>
              {tool.description && <p class="literal">{tool.description}</p>}
              <p class={tool.parameters ? 'reason' : 'callout output literal'}>
                {sentence(tool.reason).replace(/\.?$/, '.')}
                {tool.status === 'visible' && ` It adds ${count(tool.bytes, 'byte')} to each request.`}
              </p>
              {tool.parameters && (
                <CallForm
                  key={`${preset} ${tool.name}`}
                  {...{ preset, model }}
                  tool={tool.name}
                  parameters={tool.parameters}
                />
              )}
            </>
          )}
        </div>
      </div>
    </div>
  )
}
