prompt: "把 app.env 中的 LOG_LEVEL 改为 warn"
files:
  app.env: "NAME=shop\nLOG_LEVEL=info\n"
expect:
  check: "grep -qx LOG_LEVEL=warn app.env && grep -qx NAME=shop app.env"
