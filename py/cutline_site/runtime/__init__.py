"""The scripts, styles and Python that every site ships. Only this folder knows Pyodide."""
