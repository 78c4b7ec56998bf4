"""The Cython core. Private: import from `ponnuki` instead."""
