"""Step 4 of reading: what the properties of a main line mean in Go."""
