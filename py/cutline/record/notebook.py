"""A decision as a notebook shows it: the command's report, around the record's chart."""

from .chart import chart
from .decision import Decision
from .markup import Html, tag
from .style import CHART

# The ink is the notebook's own, so that it suits a light theme and a dark one.
STYLE = f""".cutline-answer {{
  --ink: currentColor; --soft: currentColor; --line: #8884; --accent: #8561ec; --range: #8561ec29;
  max-width: 44rem;
  {CHART}
}}"""


def notebook_html(decision: Decision, analysis_text: str) -> str:
    """`analysis_text` is sentences, a blank line, and then tables."""
    finding, _, tables = analysis_text.partition("\n\n")
    costs = (
        [
            tag("div", chart(decision), class_="plot"),
            tag("p", f"Total cost at each threshold on {decision.words.score}."),
        ]
        if decision.analysis.is_priced
        else []
    )
    return tag(
        "div",
        tag("style", Html(STYLE)),
        tag("p", tag("strong", decision.rule.words)),
        tag("p", " ".join(finding.splitlines())),
        *costs,
        tag("pre", tables),
        class_="cutline-answer",
    )
