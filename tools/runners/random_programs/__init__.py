"""Makes seeded random programs, and compares what they do in each tier."""
