prompt: Change the volume to 60 in player.ini
files:
  player.ini:
    encoding: gbk
    lineEnd: crlf
    text: |
      [audio]
      volume=85
      muted=no

      [video]
      fullscreen=yes
  playlist.txt: |
    morning mix
expect:
  files:
    player.ini:
      encoding: gbk
      lineEnd: crlf
      text: |
        [audio]
        volume=60
        muted=no

        [video]
        fullscreen=yes
    playlist.txt: |
      morning mix
