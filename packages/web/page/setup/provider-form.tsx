import { useEffect, useRef, useState } from 'preact/hooks'
import type { ProviderChoice, SetupOutcome } from '../../src/setup.ts'
import { post } from '../api.ts'
import { Icon } from '../icon.tsx'
import { Problem, Warning } from '../parts.tsx'
import { useAttempt } from '../requests.ts'
import { linkTo } from '../shell/route.ts'
import { words } from '../words/setup.ts'

const MAX_REPLY_LENGTH = 200

interface ProviderFormProps {
  provider: ProviderChoice
  savedModel: string | undefined
  chatId: string | undefined
  onSaved(): void
}

export function ProviderForm({ provider, savedModel, chatId, onSaved }: ProviderFormProps) {
  const [baseUrl, setBaseUrl] = useState('')
  const [apiKey, setApiKey] = useState('')
  const [model, setModel] = useState(savedModel ?? provider.defaultModel ?? '')
  const [names, setNames] = useState<string[]>()
  const [saved, setSaved] = useState<SetupOutcome>()
  const { attempt, error, isPending } = useAttempt()
  const running = useRef<AbortController>()
  const stop = () => running.current?.abort()
  useEffect(() => stop, [])

  function send<T>(path: string, more: object, onAnswer: (answer: T) => void) {
    const server = { provider: provider.name, baseUrl: baseUrl.trim() || undefined, apiKey: apiKey.trim() || undefined }
    running.current = new AbortController()
    const { signal } = running.current
    setSaved(undefined)
    void attempt(async () => {
      try {
        onAnswer(await post<T>(path, { ...server, ...more }, signal))
      } catch (thrown) {
        if (!signal.aborted) throw thrown
      }
    })
  }

  function list() {
    send<{ models: string[] }>('/models', {}, ({ models }) => {
      setNames(models)
      setModel((typed) => typed || (models[0] ?? ''))
    })
  }

  function save() {
    send<SetupOutcome>('/setup', { model }, (outcome) => {
      setApiKey('')
      setSaved(outcome)
      onSaved()
    })
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        if (!isPending) save()
      }}
    >
      {!provider.inProcess && (
        <>
          <label>
            {words.baseUrl}
            <input
              value={baseUrl}
              list="setup-regions"
              required={!provider.baseUrl}
              placeholder={provider.baseUrl ?? 'http://localhost:8000/v1'}
              spellcheck={false}
              onInput={(event) => setBaseUrl(event.currentTarget.value)}
            />
          </label>
          <datalist id="setup-regions">
            {Object.entries(provider.regions ?? {}).map(([region, address]) => (
              <option value={address}>{region}</option>
            ))}
          </datalist>
          {provider.regions && <small>{words.regions(Object.keys(provider.regions))}</small>}
          <label>
            {words.apiKey}
            <input
              type="password"
              autocomplete="off"
              value={apiKey}
              required={provider.key === 'needed'}
              placeholder={words.keyHints[provider.key]}
              onInput={(event) => setApiKey(event.currentTarget.value)}
            />
          </label>
        </>
      )}
      <label>
        {words.model}
        <input required value={model} spellcheck={false} onInput={(event) => setModel(event.currentTarget.value)} />
      </label>
      {names && (
        <div class="model-names">
          {names.length === 0 && <small>{words.noneListed}</small>}
          {names.map((name) => (
            <button type="button" aria-pressed={name === model} onClick={() => setModel(name)}>
              {name}
            </button>
          ))}
        </div>
      )}
      <div class="actions">
        <button type="submit" class="primary" disabled={isPending}>
          {isPending && <Icon name="spinner" />} {words.save}
        </button>
        <button type="button" disabled={isPending} onClick={list}>
          {words.list}
        </button>
        {isPending && (
          <button type="button" onClick={stop}>
            {words.stop}
          </button>
        )}
      </div>
      <Problem text={error?.message} />
      {saved && <Saved outcome={saved} chatId={chatId} />}
    </form>
  )
}

function Saved({ outcome, chatId }: { outcome: SetupOutcome; chatId: string | undefined }) {
  return (
    <>
      <div class="callout output" role="status">
        <Icon name="check" />
        <p>
          {words.saved(outcome.model, outcome.reply.slice(0, MAX_REPLY_LENGTH).trim())}{' '}
          <a href={linkTo({ tab: 'chat', id: chatId })}>{chatId ? words.backToChat : words.startChat}</a>
        </p>
      </div>
      {outcome.warnings.map((text) => (
        <Warning>
          <p>{text}</p>
        </Warning>
      ))}
    </>
  )
}
