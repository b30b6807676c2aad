prompt: "In client.cfg, make the timeout 60 instead of 30."
files:
  client.cfg: "retries = 30\r\ntimeout = 30\r\n"
expect:
  check: "grep -q 'timeout = 60' client.cfg && grep -q 'retries = 30' client.cfg"
