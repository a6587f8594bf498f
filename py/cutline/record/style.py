"""The printable page's style sheet. It is a module, since only modules travel to the browser."""

CHART = """
.plot { padding: .8rem 1rem 1.7rem 4rem; }
svg { display: block; width: 100%; height: 12rem; overflow: visible; }
svg text { fill: var(--soft); font-size: 12px; }
.grid { stroke: var(--line); }
.range { fill: var(--range); }
.curve { stroke: var(--ink); stroke-width: 2; stroke-linecap: round; }
.barred { stroke: var(--soft); stroke-width: 1; stroke-dasharray: 1 3; }
.cheapest { fill: none; stroke: var(--ink); stroke-width: 2; }
.chosen { stroke: var(--accent); stroke-width: 10; stroke-linecap: round; }
"""
PAGE = """
:root {
  color-scheme: light dark;
  --serif: "Iowan Old Style", Charter, Cambria, "Noto Serif", Georgia, serif;
  --ink: #1c2026; --soft: #565e69; --line: #d9dde2; --paper: #fff; --wash: #f4f5f7;
  --accent: #5a35c2; --range: #efeafb;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --ink: #e7e9ec; --soft: #a9b0ba; --line: #3a4048; --paper: #16181c; --wash: #20242a;
    --accent: #b79cff; --range: #292443;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 50rem; margin: 0 auto; padding: 2.5rem 1rem; background: var(--paper);
  color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
  font-variant-numeric: tabular-nums; print-color-adjust: exact;
}
h1 { margin: .2rem 0 .4rem; font: 600 2.1rem/1.15 var(--serif); }
h2 {
  margin: 1.5rem 0 .5rem; padding-top: .6rem; border-top: 1px solid var(--line);
  font-size: 1rem; break-after: avoid;
}
p { margin: .4rem 0; }
.quiet, dt, figcaption, footer { color: var(--soft); font-size: .875rem; }
.lead { font-size: 1.125rem; }
blockquote {
  margin: 1rem 0; padding-left: 1rem; border-left: 3px solid var(--accent);
  font-family: var(--serif); white-space: pre-wrap;
}
dl { display: flex; flex-wrap: wrap; gap: .6rem 1.7rem; margin: 1.2rem 0 0; }
dd { margin: 0; font-size: 1.3rem; font-weight: 600; line-height: 1.2; }
dd.quiet { font-size: .875rem; font-weight: 400; line-height: 1.5; }
figure { margin: 0; break-inside: avoid; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(17rem, 1fr)); gap: 0 2.5rem; }
table { width: 100%; border-collapse: collapse; font-size: .9375rem; break-inside: avoid; }
th { padding: .12rem 1rem .12rem 0; font-weight: 400; text-align: left; vertical-align: top; }
thead th { color: var(--soft); font-size: .875rem; }
thead th + th { padding-right: 0; text-align: right; }
thead th, thead ~ * td { white-space: nowrap; }
td + td { padding-left: .75rem; }
section > table { max-width: 28rem; }
.pair table { max-width: none; }
.pair th { white-space: nowrap; }
td { padding: .12rem 0; text-align: right; }
summary { padding: .3rem 0; color: var(--soft); font-size: .875rem; }
pre {
  margin: .1rem 0 .5rem; padding: .5rem .75rem; border-radius: 4px; background: var(--wash);
  font: .8125rem/1.5 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap;
}
footer { margin-top: 1.5rem; }
@page { margin: 14mm; }
@media print {
  html { font-size: 12px; }
  body { max-width: none; padding: 0; }
  h2 { margin-top: .9rem; }
  details { display: none; }
  .together { break-inside: avoid; }
}
"""
STYLE = CHART + PAGE
