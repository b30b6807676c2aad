prompt: copy quote-template.html to quote-harris.html
files:
  quote-template.html: |
    <h1>Quote</h1>
    <p>Customer:</p>
    <p>Total:</p>
expect:
  files:
    quote-template.html: |
      <h1>Quote</h1>
      <p>Customer:</p>
      <p>Total:</p>
    quote-harris.html: |
      <h1>Quote</h1>
      <p>Customer:</p>
      <p>Total:</p>
