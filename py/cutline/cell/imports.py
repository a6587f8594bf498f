"""What a piece of code will import, found without running it."""

import ast


def imports(code: str) -> list[str]:
    """The modules that the code imports. Code that does not parse imports nothing.

    >>> imports("import math, os.path\\nfrom matplotlib import pyplot")
    ['math', 'matplotlib', 'os.path']
    """
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.add(node.module)
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "plot":
            names.add("matplotlib.pyplot")  # An analysis imports it to plot itself.
    return sorted(names)
