import type { ServerInfo } from '../../src/protocol.ts'
import { api, type Message } from '../api.ts'
import { baseName, sentence } from '../format.ts'
import { Problem, Warning } from '../parts.tsx'
import { useAttempt, useLoaded } from '../requests.ts'
import { linkTo } from '../shell/route.ts'
import { words } from '../words/chat.ts'
import { Composer } from './composer.tsx'
import type { ChangeDraft, Draft } from './draft.ts'
import { ModelInput } from './model-input.tsx'
import { PlanSwitch } from './settings-bar.tsx'

interface NewChatProps {
  info: ServerInfo
  draft: Draft
  onChange: ChangeDraft
  /** Rises with each reload of the presets. */
  reloads: number
  onReload(): void
}

export function NewChat({ info, draft, onChange, reloads, onReload }: NewChatProps) {
  const { preset = info.defaultPreset, model, plans = false } = draft
  const { value: details, error: presetError } = useLoaded(() => api.preset(preset, model), [preset, model, reloads])
  const { attempt, error } = useAttempt()
  const open = ({ id }: { id: string }) => location.assign(linkTo({ tab: 'chat', id }))
  const send = ({ text, files }: Message) =>
    attempt(async () => {
      open(await api.create({ text: plans ? `/plan ${text}` : text, files, preset, model }))
      onChange(() => ({ preset: undefined, model: undefined, plans: undefined }))
    })
  const presets = info.presets.toSorted(
    (a, b) => Number(b.name === info.defaultPreset) - Number(a.name === info.defaultPreset),
  )

  return (
    <div class="page">
      <div class="column new-chat">
        <h1>
          {words.heading.before}
          <span title={info.cwd}>{baseName(info.cwd)}</span>
          {words.heading.after}
        </h1>
        <Composer
          draft={draft}
          onChange={onChange}
          placeholder={words.describeTask}
          onSend={send}
          loadPaths={async (prefix) => (await api.presetPaths(preset, prefix)).paths}
        >
          <PlanSwitch isOn={plans} onClick={() => onChange(() => ({ plans: !plans }))} />
          <ModelInput
            value={model ?? details?.model ?? ''}
            suggestions={details?.suggestedModels}
            onChange={(label) => onChange(() => ({ model: label || undefined }))}
          />
        </Composer>
        <Problem text={(presetError ?? error)?.message} />
        {!presetError && details?.modelProblem && (
          <section class="setup">
            <h2>{words.connect}</h2>
            <p class="literal">{sentence(details.modelProblem)}</p>
            <p>{words.needNoModel}</p>
            <a class="button primary" href={linkTo({ tab: 'setup' })}>
              {words.setUp}
            </a>
            <button type="button" onClick={() => attempt(() => api.demo().then(open))}>
              {words.runDemo}
            </button>
            <button type="button" onClick={onReload}>
              {words.checkAgain}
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
          <legend>{words.preset}</legend>
          {presets.map(({ name, description, problem }) => (
            <label key={name}>
              <input
                type="radio"
                name="preset"
                checked={name === preset}
                onChange={() => onChange(() => ({ preset: name }))}
              />
              <b>{name}</b>
              <span class={problem ? 'failed' : ''}>{problem ? words.brokenPreset : description}</span>
            </label>
          ))}
        </fieldset>
      </div>
    </div>
  )
}
