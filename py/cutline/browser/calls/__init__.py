"""What the page can ask of Python. The call "explorer.fixed" is `fixed` in `explorer.py`."""
