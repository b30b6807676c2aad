import { transform } from 'sucrase'

/** Makes a function of the code and strips its types. Each line keeps its number. */
export function compile(code: string): string {
  try {
    return transform(`(async () => {${code}\n})`, { transforms: ['typescript'], disableESTransforms: true }).code
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error
    throw new SyntaxError(error.message.replace(/\((\d+):\d+\)$/, '(line $1)'))
  }
}
