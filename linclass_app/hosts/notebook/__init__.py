"""The board as a notebook's widget. The engine runs in the kernel."""
