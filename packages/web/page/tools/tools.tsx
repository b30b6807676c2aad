import { useEffect, useState } from 'preact/hooks'
import type { PresetDetails, ServerInfo, ToolDetails } from '../../src/protocol.ts'
import { get } from '../api.ts'
import { baseName, sentence } from '../format.ts'
import { Problem, Warning } from '../parts.tsx'
import { useLoaded } from '../requests.ts'
import type { FollowedSession } from '../session.ts'
import { words } from '../words/tools.ts'
import { CallForm } from './call-form.tsx'
import { useKept } from './kept.ts'

interface ToolsProps {
  info: ServerInfo
  /** The chat on show, whose own tools come first. */
  session: FollowedSession | undefined
  /** The one that a new chat would have. */
  usualPreset: string
  /** Rises with each reload of the presets. */
  reloads: number
  /** Rises every few seconds. */
  polls: number
}

const GROUPS: [string, ToolDetails['status'][]][] = [
  [words.groups.visible, ['visible']],
  [words.groups.indirect, ['indirect']],
  [words.groups.hidden, ['hidden', 'unavailable', 'disabled', 'unknown']],
  [words.groups.absent, ['absent']],
]

export function Tools({ info, session, usualPreset, reloads, polls }: ToolsProps) {
  const [picked, setPreset] = useKept(`preset.${session?.id ?? ''}`, '')
  const preset = picked || (session ? '' : usualPreset)
  const [chosen, setChosen] = useKept('tool', '')
  const isOwn = session !== undefined && preset === ''
  const owner = isOwn ? `/sessions/${encodeURIComponent(session.id)}` : `/presets/${encodeURIComponent(preset)}`
  const settings = session?.status?.settings ?? session?.last('settings')
  const limits = [settings?.preset, settings?.policy, settings?.agent].flatMap((name) => (name ? baseName(name) : []))
  // A policy may depend on the model.
  const model = session?.status?.model ?? session?.last('context')?.model

  const [retries, setRetries] = useState(0)
  const { value, error } = useLoaded(async () => {
    const query = new URLSearchParams(model ? { model } : {})
    return { owner, ...(await get<PresetDetails>(`${owner}${isOwn ? '/tools' : ''}?${query}`)) }
  }, [owner, model, limits.join(), reloads, retries])
  // A file that never loaded is not watched, so nothing else tells that it was mended.
  useEffect(() => {
    if (error) setRetries(retries + 1)
  }, [polls])

  const { tools = [], warnings = [] } = value?.owner === owner ? value : {}
  const tool = tools.find(({ name }) => name === chosen) ?? tools.find(({ status }) => status === 'visible')

  return (
    <div class="tools">
      <nav aria-label={words.tools}>
        <select aria-label={words.preset} value={preset} onChange={(event) => setPreset(event.currentTarget.value)}>
          {session && <option value="">{words.thisChat}</option>}
          {info.presets.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </select>
        {isOwn && <p class="reason">{limits.join(' · ')}</p>}
        <ToolList tools={tools} current={tool} onChoose={setChosen} />
      </nav>
      <div class="page">
        <div class="column tool">
          <Problem text={error?.message} />
          {!error &&
            warnings.map((text) => (
              <Warning>
                <p>{text}</p>
              </Warning>
            ))}
          {tool && <About tool={tool} />}
          {tool?.parameters && (
            <CallForm
              key={`${owner} ${tool.name}`}
              owner={owner}
              model={model}
              tool={tool.name}
              parameters={tool.parameters}
              isStale={error !== undefined}
            />
          )}
        </div>
      </div>
    </div>
  )
}

function ToolList(props: { tools: ToolDetails[]; current: ToolDetails | undefined; onChoose(name: string): void }) {
  const groups = GROUPS.map(([label, statuses]) => {
    const members = props.tools.filter(({ status }) => statuses.includes(status))
    const buttons = members.map(({ name, reason, parameters }) => (
      <button
        type="button"
        class={parameters ? '' : 'off'}
        title={reason}
        aria-current={name === props.current?.name}
        onClick={() => props.onChoose(name)}
      >
        {name}
      </button>
    ))
    return members.length > 0 && [<h2>{`${label} · ${members.length}`}</h2>, buttons]
  })
  return <>{groups}</>
}

function About({ tool: { name, status, description, parameters, reason, bytes } }: { tool: ToolDetails }) {
  return (
    <>
      <h1>
        {name} <span class={`tag ${status}`}>{words.statuses[status]}</span>
      </h1>
      {description && <p class="literal">{description}</p>}
      <p class={parameters ? 'reason' : 'callout output literal'}>
        {sentence(reason).replace(/\.?$/, '.')} {status === 'visible' && words.adds(bytes)}
      </p>
    </>
  )
}
