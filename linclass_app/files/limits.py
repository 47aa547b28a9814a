"""The limit on any file that a user opens."""

MAX_BYTES = 20 * 2**20
