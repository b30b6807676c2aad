prompt: Can you tell me the contact email listed in podcast.xml?
files:
  podcast.xml: |
    <channel>
      <title>Slow Gardens</title>
      <language>en-gb</language>
      <contact>hello@mossandfern.example</contact>
      <category>Leisure</category>
    </channel>
expect:
  answer: (?i)^(?=[\s\S]*(?:hello@mossandfern\.example))(?!(?=[\s\S]*(?:en-gb))(?=[\s\S]*(?:Leisure)))
  files:
    podcast.xml: |
      <channel>
        <title>Slow Gardens</title>
        <language>en-gb</language>
        <contact>hello@mossandfern.example</contact>
        <category>Leisure</category>
      </channel>
