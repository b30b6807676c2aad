prompt: what do i get when i run node shipping.js
files:
  shipping.js: |
    const weights = [2.5, 7, 11.25];
    const cost = weights.reduce((s, w) => s + 4 + w * 1.8, 0);
    console.log('Shipping: ' + cost.toFixed(2));
expect:
  answer: (?i)49\.35
