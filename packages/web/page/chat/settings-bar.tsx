import { formatCost } from '@tackle/plumbing/cost'
import type { Status } from '../../src/protocol.ts'
import { api } from '../api.ts'
import { baseName, formatNumber } from '../format.ts'
import { Icon } from '../icon.tsx'
import type { FollowedSession } from '../session.ts'
import { SettledButton } from '../settled-button.tsx'
import { words } from '../words/chat.ts'
import { ModelInput } from './model-input.tsx'

interface SettingsBarProps {
  session: FollowedSession
  status: Status
  act(work: () => Promise<unknown>): Promise<boolean>
  onRelease(): void
}

/** What a chat runs with and has used, under its message box. */
export function SettingsBar({ session, status, act, onRelease }: SettingsBarProps) {
  const { id } = session
  const { context, cost, planning } = status
  const settings = status.settings ?? session.last('settings')
  const isIdle = status.state === 'idle'
  return (
    <>
      <PlanSwitch
        isOn={planning}
        isDisabled={!isIdle}
        onClick={() => act(() => api.runCommand(id, 'plan', planning ? 'off' : ''))}
      />
      <span class="tag" title={settings?.confine ? words.confined : words.notConfined}>
        {settings?.confine && <Icon name="lock" />}
        {baseName(settings?.preset ?? '')}
      </span>
      <ModelInput
        value={status.nextModel ?? status.model ?? session.last('context')?.model ?? ''}
        onChange={(model) => model && act(() => api.chooseModel(id, model))}
      />
      {context && (
        <small class="context" title={words.tokensOf(formatNumber(context.tokens), formatNumber(context.window))}>
          {words.contextUsed(Math.ceil((100 * context.tokens) / context.window))}
        </small>
      )}
      {status.held && isIdle && (
        <small class="context">{cost === undefined ? words.costUnknown : formatCost(cost)}</small>
      )}
      {isIdle && (
        <SettledButton class="quiet" title={words.release} onClick={onRelease}>
          <Icon name="terminal" />
        </SettledButton>
      )}
    </>
  )
}

export function PlanSwitch({ isOn, isDisabled, onClick }: { isOn: boolean; isDisabled?: boolean; onClick(): void }) {
  return (
    <button
      type="button"
      class="quiet"
      title={words.planHint}
      aria-pressed={isOn}
      disabled={isDisabled}
      onClick={onClick}
    >
      {words.plan}
    </button>
  )
}
