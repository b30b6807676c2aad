prompt: 查一下 conf/settings.json，下载目录设在哪儿
files:
  conf/settings.json: |
    {
      "language": "zh-CN",
      "cacheDir": "/var/cache/player",
      "downloadDir": "/data/media/incoming"
    }
expect:
  answer: (?i)/data/media/incoming
