// Preloaded into server-everything, which would otherwise listen on every interface. Sends the port to the test.

import { Server } from 'node:net'

const { listen } = Server.prototype
Server.prototype.listen = function () {
  return listen.call(this, Number(process.env.PORT), '127.0.0.1', () => process.send(this.address().port))
}
