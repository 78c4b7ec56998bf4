# This module exports only C functions, which chains.pxd declares.
