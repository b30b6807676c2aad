// Runs one smoke script as a program of its own, with the modules that plugins get and with testkit.

import { catalog } from '@tackle/catalog'
import { defaultHome, readOutside } from '@tackle/host/internal'

const [file = ''] = process.argv.splice(2, 1)
process.argv[1] = file
const libraries = { ...catalog.libraries, '@tackle/testkit': () => import('@tackle/testkit') }
const script = await readOutside({ name: file, file }, { home: defaultHome(), catalog: { ...catalog, libraries } })
await script?.run()
