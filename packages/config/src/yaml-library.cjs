// Parsing is synchronous, so it cannot await an import. A require loads on first use too.

exports.yaml = () => require('yaml')
