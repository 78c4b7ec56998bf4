"""Step 3 of reading: bytes to the properties of a game's main line.

Read `tokens`, `reading` and `grammar` first: they are all that a valid record needs. `repairs`
takes over where the grammar fails, `damage` and `prose` look for games that would be lost, and
`choice` picks one of the ways in which a game can be read.
"""
