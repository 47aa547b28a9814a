"""What pages, their controls and their lessons are made of."""
