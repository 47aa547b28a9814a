"""From a scene to fits, or to a reason that a person can read."""
