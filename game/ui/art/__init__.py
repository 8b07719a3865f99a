"""Pictures, all computed, so that they are sharp at any size."""
