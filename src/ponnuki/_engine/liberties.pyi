# Only C functions, which liberties.pxd declares.
__pyx_capi__: dict[str, object]
