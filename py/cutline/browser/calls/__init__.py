"""What the page can ask of Python. The call "explorer.view" is `view` in `explorer.py`."""
