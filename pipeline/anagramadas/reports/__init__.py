"""HTML templates and charts. The jobs say what goes on them."""
