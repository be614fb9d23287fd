// Six-digit years parse with their sign, except that year minus zero is invalid.
// time-zones: UTC America/Santiago
assertSame(Date.parse("-000000-07-04T12:00:00Z"), NaN, "minus zero");
assertSame(Date.parse("+000000-01-01T00:00:00Z"), -62167219200000, "plus zero");
assertSame(new Date("-000044-03-15T00:00:00Z").getUTCFullYear(), -44, "negative year");
assertSame(new Date(-62167219200001).toISOString(), "-000001-12-31T23:59:59.999Z", "printing");
assertSame(Date.parse("+275760-09-13T00:00:00.001Z"), NaN, "past the last instant");
