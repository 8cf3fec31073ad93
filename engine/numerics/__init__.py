"""Root finding and climbing, over whole arrays at once."""
