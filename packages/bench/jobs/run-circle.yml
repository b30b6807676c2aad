prompt: please run circle.js with 7.5 and tell me the area
files:
  circle.js: |
    const r = Number(process.argv[2]);
    console.log("Area: " + (Math.PI * r * r).toFixed(2));
expect:
  answer: (?i)^(?=[\s\S]*(?:(?:(?<!\d)(?<!\d[.,])176\.710*(?!\d|\.\d))))
  files:
    circle.js: |
      const r = Number(process.argv[2]);
      console.log("Area: " + (Math.PI * r * r).toFixed(2));
