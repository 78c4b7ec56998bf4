"""The engine's Python face: argument checks, locking, results and refusals."""
