prompt: "把 app.conf 中的 LOG_LEVEL 改为 warn"
files:
  app.conf: "NAME=shop\nLOG_LEVEL=info\n"
expect:
  check: "grep -qx LOG_LEVEL=warn app.conf && grep -qx NAME=shop app.conf"
