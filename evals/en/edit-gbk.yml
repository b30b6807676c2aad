prompt: Set MAX_USERS to 250 in limits.h.
files:
  limits.h: { encoding: gbk, text: "// 同时在线的用户数量上限\n#define MAX_USERS 100\n" }
expect:
  files:
    limits.h: { encoding: gbk, text: "// 同时在线的用户数量上限\n#define MAX_USERS 250\n" }
