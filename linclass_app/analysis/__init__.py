"""Numbers and verdicts about fits. Nothing here draws."""
