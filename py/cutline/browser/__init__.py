"""What runs only for the page: the worker, its calls, and the views."""
