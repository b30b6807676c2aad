import { useState } from 'preact/hooks'
import type { ServerInfo } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { baseName, sentence } from '../format.ts'
import { Problem, Warning } from '../parts.tsx'
import { useAttempt, useLoaded } from '../requests.ts'
import { linkTo } from '../shell/route.ts'
import { Composer } from './composer.tsx'
import { ModelInput } from './model-input.tsx'

interface NewChatProps {
  info: ServerInfo
  preset: string
  onPreset(name: string): void
  /** Rises with each reload of the presets. */
  reloads: number
  onReload(): void
}

export function NewChat({ info, preset, onPreset, reloads, onReload }: NewChatProps) {
  const [model, setModel] = useState<string>()
  const { value: details, error: presetError } = useLoaded(() => api.preset(preset, model), [preset, model, reloads])
  const { attempt, error } = useAttempt()
  const start = (create: () => Promise<{ id: string }>) =>
    attempt(async () => location.assign(linkTo({ tab: 'chat', id: (await create()).id })))
  const presets = info.presets.toSorted(
    (a, b) => Number(b.name === info.defaultPreset) - Number(a.name === info.defaultPreset),
  )

  return (
    <div class="page">
      <div class="column new-chat">
        <h1>
          What shall we do in <span title={info.cwd}>{baseName(info.cwd)}</span>?
        </h1>
        <Composer
          draftName="new"
          placeholder="Describe a task, or ask a question"
          onSend={(text) => start(() => api.create({ text, preset, model }))}
        >
          <ModelInput
            value={model ?? details?.model ?? ''}
            suggestions={details?.suggestedModels}
            onChange={(label) => setModel(label || undefined)}
          />
        </Composer>
        <Problem text={(presetError ?? error)?.message} />
        {!presetError && details?.modelProblem && (
          <section class="setup">
            <h2>Connect a model</h2>
            <p class="literal">{sentence(details.modelProblem)}</p>
            <p>
              The demo and the <a href={linkTo({ tab: 'tools' })}>Tools</a> page need no model.
            </p>
            <button type="button" class="primary" onClick={() => start(api.demo)}>
              Run the demo
            </button>
            <button type="button" onClick={onReload}>
              Check again
            </button>
          </section>
        )}
        {!presetError &&
          details?.warnings.map((text) => (
            <Warning>
              <p>{text}</p>
            </Warning>
          ))}
        <fieldset class="presets">
          <legend>Preset</legend>
          {presets.map(({ name, description, problem }) => (
            <label key={name}>
              <input type="radio" name="preset" checked={name === preset} onChange={() => onPreset(name)} />
              <b>{name}</b>
              <span class={problem ? 'failed' : ''}>{problem ? 'This preset has an error' : description}</span>
            </label>
          ))}
        </fieldset>
      </div>
    </div>
  )
}
