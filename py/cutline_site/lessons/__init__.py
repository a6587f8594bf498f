"""Lessons: one Markdown file becomes a page, a worksheet, a key and two notebooks.

Text flows one way: `source` cuts the file up, `expressions` works out its numbers, `prose`,
`blocks` and `questions` read the pieces, and `reader` joins them into the `model`.
`pages` and `notebooks` write that model out, and `solutions` runs its cells.
"""
