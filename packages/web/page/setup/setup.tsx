import { useState } from 'preact/hooks'
import type { PresetDetails } from '../../src/protocol.ts'
import type { SetupChoices } from '../../src/setup.ts'
import { get } from '../api.ts'
import { Problem } from '../parts.tsx'
import { useLoaded } from '../requests.ts'
import { words } from '../words/setup.ts'
import { ProviderForm } from './provider-form.tsx'

/** From a chat, the key to mend is most likely that of the chat's own model. */
async function loadChoices(chatId: string | undefined): Promise<SetupChoices> {
  const choices = await get<SetupChoices>('/providers')
  if (!chatId) return choices
  const chat = await get<PresetDetails>(`/sessions/${encodeURIComponent(chatId)}/tools`).catch(() => undefined)
  return { ...choices, model: chat?.model ?? choices.model }
}

/** `chatId` is the chat to go back to. */
export function Setup({ chatId }: { chatId: string | undefined }) {
  const [saves, setSaves] = useState(0)
  const { value, error } = useLoaded(() => loadChoices(chatId), [chatId, saves])
  const [chosen, setChosen] = useState<string>()
  const { providers = [], model } = value ?? {}
  const name = chosen ?? model?.split('/')[0]
  const provider =
    providers.find((row) => row.name === name) ?? providers.find(({ key }) => key === 'set') ?? providers[0]
  const savedModel = model?.startsWith(`${provider?.name}/`) ? model.slice(model.indexOf('/') + 1) : undefined

  return (
    <div class="page">
      <div class="column model-setup">
        <h1>{words.title}</h1>
        <Problem text={error?.message} />
        {value && provider && (
          <>
            <p class="about">{words.about(value.file)}</p>
            <label>
              {words.provider}
              <select value={provider.name} onChange={(event) => setChosen(event.currentTarget.value)}>
                {providers.map(({ name }) => (
                  <option value={name}>{name}</option>
                ))}
              </select>
            </label>
            {/* A key that was typed for one provider must not go to the next. */}
            <ProviderForm
              key={provider.name}
              provider={provider}
              savedModel={savedModel}
              chatId={chatId}
              onSaved={() => setSaves(saves + 1)}
            />
          </>
        )}
      </div>
    </div>
  )
}
