"""Step 2 of reading: which encoding the text has."""
