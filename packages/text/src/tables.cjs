// Detection and decoding are synchronous, so they cannot await an import. A require loads on first use too.

exports.chardet = () => require('chardet')
exports.iconv = () => require('iconv-lite')
