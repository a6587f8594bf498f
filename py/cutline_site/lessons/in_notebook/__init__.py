"""Code that travels inside each notebook. It may import only the core and the standard library."""
