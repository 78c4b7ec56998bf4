# Only C functions, which chains.pxd declares.
__pyx_capi__: dict[str, object]
