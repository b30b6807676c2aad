import { useState } from 'preact/hooks'
import { words } from '../words/chat.ts'

interface ModelInputProps {
  value: string
  suggestions?: string[] | undefined
  onChange(model: string): void
}

export function ModelInput({ value, suggestions = [], onChange }: ModelInputProps) {
  const [typed, setTyped] = useState<string>()
  return (
    <label class="model">
      <span>{words.model}</span>
      <input
        list="models"
        aria-label={words.model}
        placeholder={value || 'provider/model'}
        spellcheck={false}
        value={typed ?? value}
        // A browser lists only the suggestions that fit what is in the box.
        onFocus={() => suggestions.length > 0 && setTyped('')}
        onBlur={() => setTyped(undefined)}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => {
          onChange(currentTarget.value.trim())
          setTyped(undefined)
        }}
      />
      <datalist id="models">
        {suggestions.map((model) => (
          <option value={model} />
        ))}
      </datalist>
    </label>
  )
}
