// Stands in the bundle for the SDK's Node shims, which would add two copies of Ajv (430 KB) to every start.

export { default as process } from 'node:process'

export const CORS_IS_POSSIBLE = false

/** The SDK wants one, and is never given a schema to check: the host does that. */
export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error('The MCP SDK has no JSON Schema validator in this build.')
  }
}
