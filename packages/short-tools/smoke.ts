import assert from 'node:assert/strict'
import { smoke, testAgent } from '@tackle/testkit'

await smoke(async (t) => {
  const schemas = (await testAgent(t, { preset: 'small' })).wireSchemas()
  assert.ok(schemas.length > 0)
  for (const { name, description } of schemas) console.log(`${name.padEnd(18)} ${description}`)
})
