# Only Cython code uses this module: see info.pxd.
