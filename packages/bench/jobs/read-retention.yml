prompt: how many days are recordings kept for in camera.conf
files:
  camera.conf: |
    # porch camera
    resolution 1080p
    fps 24
    keep_days 45
    night_mode auto
expect:
  answer: (?i)^(?=[\s\S]*(?:(?:(?<!\d)(?<!\d[.,])45(?:\.0+)?(?!\d|\.\d)|\bforty.five\b)))(?!(?=[\s\S]*(?:1080))(?=[\s\S]*(?:night.mode)))
  files:
    camera.conf: |
      # porch camera
      resolution 1080p
      fps 24
      keep_days 45
      night_mode auto
