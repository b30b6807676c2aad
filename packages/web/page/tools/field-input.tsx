import { words } from '../words/tools.ts'
import { type Fault, type Field, isNumeric, showValue } from './fields.ts'

interface FieldInputProps {
  id: string
  field: Field
  text: string
  fault: Fault | undefined
  onText(text: string): void
}

export function FieldInput({ id, field, text, fault, onText }: FieldInputProps) {
  const { name, types, description, isRequired, choices, fallback } = field
  const placeholder = fallback === undefined ? '' : showValue(fallback)
  const type = types.join(words.or) || 'JSON'
  const shared = {
    id,
    value: text,
    'aria-describedby': `${id}-about`,
    'aria-invalid': fault !== undefined,
    onInput: (event: { currentTarget: { value: string } }) => onText(event.currentTarget.value),
  }

  function drawInput() {
    if (choices) {
      return (
        <select {...shared}>
          {!isRequired && <option value="">{placeholder ? words.usual(placeholder) : words.notSet}</option>}
          {choices.map(showValue).map((choice) => (
            <option value={choice}>{choice}</option>
          ))}
        </select>
      )
    }
    // A browser's number field drops the text that it cannot read.
    if (isNumeric(field)) return <input {...shared} autocomplete="off" placeholder={placeholder} />
    const example = types.includes('string') ? '' : types.includes('array') ? '["…"]' : 'JSON'
    return <textarea {...shared} rows={1} spellcheck={false} placeholder={placeholder || example} />
  }

  return (
    <div class="field">
      <label for={id}>{name}</label>
      <small>{isRequired ? words.required(type) : type}</small>
      {drawInput()}
      {fault && (
        <p class="failed" role="alert">
          {words.faults[fault]}
        </p>
      )}
      <p id={`${id}-about`}>{description}</p>
    </div>
  )
}
