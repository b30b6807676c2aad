import { reviewTrust } from '@tackle/catalog'
import { EXIT, interruptible } from '../exit.ts'
import { offer } from './offer.ts'
import { revealed } from './style.ts'

const CHOICES = [
  // A capital, since a slip here would run the project's code.
  { choice: 'trust', keys: ['T'], label: 'trust these files, and load them' },
  { choice: 'skip', keys: ['n', 'return'], label: 'not now' },
] as const

/** Shows what the project would run, unless it is trusted already. Resolves to whether to go on to the chat. */
export async function offerTrust(places: { cwd?: string }): Promise<boolean> {
  const review = await reviewTrust(places)
  if (!review || review.state === 'trusted') return true
  const code = await interruptible(async (signal) => {
    const choice = await offer(revealed(review.text), CHOICES, signal)
    if (choice === 'trust') review.grant()
    return choice === 'quit' ? EXIT.interrupted : EXIT.done
  })
  return code === EXIT.done
}
