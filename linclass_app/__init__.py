"""Everything between linclass_core and the screen. All of it is internal."""
