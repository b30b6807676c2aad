import { type Context, ModelError } from '@tackle/host'

export const name = 'prompt-tools'
export const inject = ['models']

export function apply(ctx: Context): void {
  ctx.models.intercept(async (request, next) => {
    const { provider, model, baseUrl, session } = request
    const toolless = session.state('prompt-tools/toolless', () => new Set<string>())
    const key = `${model.label} ${baseUrl}`
    if (provider.toolCalls !== 'prompt' && !toolless.has(key)) {
      try {
        return await next(request)
      } catch (error) {
        const hasNoTools = error instanceof ModelError && error.kind === 'no_tools'
        if (!hasNoTools || provider.toolCalls === 'native') throw error
        toolless.add(key)
      }
    }
    const { withToolsAsText } = await import('./describe.ts')
    return next(withToolsAsText(request))
  })
}
